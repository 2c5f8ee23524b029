#pragma once

#include <cstdint>
#include <span>

namespace scythe::backend::spirv {

/// What one work-item needs for all the variables of a module that Scythe wrote.
std::uint64_t private_bytes_in(std::span<const std::uint32_t> module);

} // namespace scythe::backend::spirv
