#pragma once

#include "driver/request.hpp"

#include <string>
#include <vector>

namespace scythe::driver {

/// The arguments for Clang. `prefix` is the folder that holds Scythe's bin, include and lib.
std::vector<std::string> clang_arguments(const Request &request, const std::string &prefix);

} // namespace scythe::driver
