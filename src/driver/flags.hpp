#pragma once

#include "driver/request.hpp"

#include <span>

namespace scythe::driver {

/// If `arguments` start with a flag of DPC++'s or Scythe's that Clang must not see, applies it and
/// returns how many arguments it took. Otherwise returns zero.
std::size_t apply_own_flag(std::span<const char *const> arguments, Request &request);

} // namespace scythe::driver
