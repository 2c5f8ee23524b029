#pragma once

#include <cstddef>

namespace scythe::backend::cpu {

inline constexpr std::size_t kib = 1024;
inline constexpr std::size_t mib = 1024 * kib;

inline constexpr std::size_t cache_line_bytes = 64;
inline constexpr std::size_t page_bytes = 4 * kib;
inline constexpr std::size_t huge_page_bytes = 2 * mib;
inline constexpr std::size_t local_memory_bytes = 256 * kib;
/// How many work-groups may meet at a root barrier. Each holds its memory while it waits.
inline constexpr std::size_t max_root_groups = 1024;

/// The stack of a kernel with much private memory, and of the reference path's first fiber.
inline constexpr std::size_t large_stack_bytes = 64 * mib;
/// The least stack of the reference path's other fibers.
inline constexpr std::size_t least_item_stack_bytes = 1 * mib;
/// The private memory that we dare put on the stack of a thread that is not ours.
inline constexpr std::size_t borrowed_stack_bytes = 32 * kib;

constexpr std::size_t divide_up(std::size_t value, std::size_t divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

constexpr std::size_t round_up(std::size_t value, std::size_t multiple) {
  return divide_up(value, multiple) * multiple;
}

} // namespace scythe::backend::cpu
