// What SCYTHE_CHECK asks at each meeting: is every work-item here that SYCL says must be?
// A check that fails gives the launch its error, and the kernel runs on.
#pragma once

#include "backends/cpu/reference/work_group.hpp"

namespace scythe::backend::cpu {

/// Each of `items` has returned or is at a barrier.
void check_barrier(const KernelRun &run, std::span<const Item> items, std::uint64_t group);

/// `party` has a bit for each lane that is at the call which `present` is at.
void check_sub_group(const KernelRun &run, std::span<const Item> lanes, const Item &present,
                     std::uint32_t party, std::uint64_t group);

/// `waiting` has a work-item of each work-group that is at a root barrier.
void check_root_barrier(const KernelRun &run, std::span<const Item *const> waiting);

/// `lane` waits for members of its mask that can never come.
void report_stranded(const KernelRun &run, const Item &lane);

} // namespace scythe::backend::cpu
