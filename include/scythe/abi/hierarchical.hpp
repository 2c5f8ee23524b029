// The marks of a hierarchical kernel. As written, a group's leader runs the kernel alone, with
// loops over its work-items. A lowering that finds these calls may spread the loops over the group.
#pragma once

#include <cstddef>
#include <cstdint>

extern "C" {

/// Guards the whole kernel.
inline bool __scythe_runs_group(bool is_leader) noexcept { return is_leader; }

/// Steps a loop from 0 to the group's size along `axis`, which is constant. There is one such loop
/// for each axis, nested, and their trips are independent of each other.
inline std::size_t __scythe_next_item(std::size_t local_id,
                                      [[maybe_unused]] std::uint32_t axis) noexcept {
  return local_id + 1;
}
}
