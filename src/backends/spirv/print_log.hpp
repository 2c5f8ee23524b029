#pragma once

#include <cstdint>
#include <cstdio>
#include <span>

namespace scythe::backend::spirv {

/// Does the calls of `printf` that a kernel logged. It stops at an entry that does not fit.
void print_log(std::span<const std::uint64_t> log, std::FILE *out);

} // namespace scythe::backend::spirv
