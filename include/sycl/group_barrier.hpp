// Which types are groups, and how their work-items wait for each other.
#pragma once

#include <sycl/group.hpp>
#include <sycl/sub_group.hpp>

SCYTHE_BEGIN_SYCL

template <typename T> struct is_group : std::false_type {};
template <int Dimensions> struct is_group<group<Dimensions>> : std::true_type {};
template <> struct is_group<sub_group> : std::true_type {};
template <typename T> inline constexpr bool is_group_v = is_group<T>::value;

template <typename Group, SCYTHE_IF(is_group_v<Group>)>
void group_barrier(Group, memory_scope fence_scope = Group::fence_scope) {
  // The barrier orders memory within the group. A wider scope needs a fence on each side of it.
  const bool wider = fence_scope > Group::fence_scope;
  if (wider)
    atomic_fence(memory_order::acq_rel, fence_scope);
  if constexpr (Group::fence_scope == memory_scope::work_group)
    __scythe_work_group_barrier();
  else
    __scythe_sub_group_barrier();
  if (wider)
    atomic_fence(memory_order::acq_rel, fence_scope);
}

SCYTHE_END_SYCL
