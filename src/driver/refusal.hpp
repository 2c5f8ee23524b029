#pragma once

#include <stdexcept>

namespace scythe::driver {

/// A command line that scythe++ cannot serve. The text says why, and the way out.
class Refusal : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

} // namespace scythe::driver
