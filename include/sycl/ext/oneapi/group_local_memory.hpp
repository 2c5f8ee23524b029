// Work-group memory that a kernel allocates for itself: one object for each chain of calls.
#pragma once

#include <sycl/detail/call_site.hpp>
#include <sycl/group.hpp>

#include <new>

SCYTHE_BEGIN_SYCL
namespace detail {

/// A work-group as an argument, which notes where it was passed. That place is the key to the
/// memory only where the plugin cannot see the chain of calls.
struct GroupAtSite {
  template <int Dimensions>
  SCYTHE_INLINE GroupAtSite(const group<Dimensions> &g, SCYTHE_CALLER)
      : site{file, line, column}, is_leader(g.leader()) {}

  template <typename T> SCYTHE_INLINE T *allocate() const {
    static_assert(std::is_trivially_destructible_v<T>,
                  "group_local_memory needs a type that is trivially destructible");
    return static_cast<T *>(
        __scythe_group_memory(__scythe_call_key(site.key<T>()), sizeof(T), alignof(T)));
  }

  CallSite site;
  bool is_leader;
};

} // namespace detail

namespace ext::oneapi {

template <typename T>
SCYTHE_INLINE local_ptr<T> group_local_memory_for_overwrite(const sycl::detail::GroupAtSite &g) {
  T *object = g.allocate<T>();
  if constexpr (!std::is_trivially_default_constructible_v<T>) {
    if (g.is_leader)
      ::new (object) T;
    __scythe_work_group_barrier();
  }
  return object;
}

template <typename T, typename... Args>
SCYTHE_INLINE local_ptr<T> group_local_memory(const sycl::detail::GroupAtSite &g, Args &&...args) {
  T *object = g.allocate<T>();
  if (g.is_leader)
    ::new (object) T{std::forward<Args>(args)...};
  __scythe_work_group_barrier();
  return object;
}

} // namespace ext::oneapi
SCYTHE_END_SYCL
