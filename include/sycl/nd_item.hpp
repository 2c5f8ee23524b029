// A work-item of an `nd_range` kernel.
#pragma once

#include <sycl/group.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/sub_group.hpp>

SCYTHE_BEGIN_SYCL

namespace ext::oneapi::experimental {
template <int Dimensions> class root_group;
} // namespace ext::oneapi::experimental

template <int Dimensions = 1> class nd_item {
  using Id = id<Dimensions>;
  using Range = range<Dimensions>;

public:
  static constexpr int dimensions = Dimensions;

#define SCYTHE_QUERY(name, Result, builtin)                                                        \
  Result name() const noexcept { return detail::ask<Result, builtin>(); }                          \
  std::size_t name(int dimension) const noexcept { return name()[dimension]; }
  SCYTHE_QUERY(get_local_id, Id, __scythe_local_id)
  SCYTHE_QUERY(get_offset, Id, __scythe_global_offset)
  SCYTHE_QUERY(get_global_range, Range, __scythe_global_size)
  SCYTHE_QUERY(get_local_range, Range, __scythe_local_size)
  SCYTHE_QUERY(get_group_range, Range, __scythe_group_count)
#undef SCYTHE_QUERY

  Id get_global_id() const noexcept { return detail::ask<Id, __scythe_global_id>() + get_offset(); }
  std::size_t get_global_id(int dimension) const noexcept { return get_global_id()[dimension]; }

  std::size_t get_global_linear_id() const noexcept {
    return detail::linearise(detail::ask<Id, __scythe_global_id>(), get_global_range());
  }
  std::size_t get_local_linear_id() const noexcept {
    return detail::linearise(get_local_id(), get_local_range());
  }
  std::size_t get_group_linear_id() const noexcept { return get_group().get_group_linear_id(); }

  group<Dimensions> get_group() const noexcept { return detail::Make::of<group<Dimensions>>(); }
  std::size_t get_group(int dimension) const noexcept {
    return detail::ask<Id, __scythe_group_id>()[dimension];
  }
  sub_group get_sub_group() const noexcept { return detail::Make::of<sub_group>(); }
  ext::oneapi::experimental::root_group<Dimensions> ext_oneapi_get_root_group() const noexcept {
    return detail::Make::of<ext::oneapi::experimental::root_group<Dimensions>>();
  }

  nd_range<Dimensions> get_nd_range() const noexcept {
    return {get_global_range(), get_local_range(), get_offset()};
  }

  void barrier(access::fence_space = access::fence_space::global_and_local) const noexcept {
    __scythe_work_group_barrier();
  }

  template <access_mode Mode = access_mode::read_write>
  void mem_fence(access::fence_space = access::fence_space::global_and_local) const noexcept {
    get_group().mem_fence();
  }

  template <typename Destination, typename Source>
  device_event async_work_group_copy(Destination destination, Source source, std::size_t count,
                                     std::size_t stride = 1) const noexcept {
    return get_group().async_work_group_copy(destination, source, count, stride);
  }

  template <typename... Events> void wait_for(Events... events) const noexcept {
    get_group().wait_for(events...);
  }

  friend bool operator==(const nd_item &, const nd_item &) noexcept { return true; }
  friend bool operator!=(const nd_item &, const nd_item &) noexcept { return false; }

private:
  friend detail::Make;
  explicit nd_item() = default;
};

SCYTHE_END_SYCL
