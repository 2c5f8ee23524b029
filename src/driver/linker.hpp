#pragma once

#include "driver/request.hpp"

namespace scythe::driver {

/// Makes Clang link through scythe-ld, which completes the kernels that span files, and tells that
/// program which linker Clang would have run.
std::vector<std::string> linker_arguments(const LinkerChoice &choice, const std::string &prefix);

} // namespace scythe::driver
