// The work-items that run together as the lanes of one vector or warp.
#pragma once

#include <sycl/detail/make.hpp>
#include <sycl/detail/shuffle.hpp>
#include <sycl/id.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/multi_ptr.hpp>

SCYTHE_BEGIN_SYCL

template <typename DataT, int NumElements> class vec;

class sub_group {
public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = std::uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  id<1> get_group_id() const noexcept { return get_group_linear_id(); }
  id<1> get_local_id() const noexcept { return get_local_linear_id(); }
  range<1> get_group_range() const noexcept { return get_group_linear_range(); }
  range<1> get_local_range() const noexcept { return get_local_linear_range(); }
  range<1> get_max_local_range() const noexcept { return __scythe_sub_group_size(); }

  std::uint32_t get_group_linear_id() const noexcept { return __scythe_sub_group_id(); }
  std::uint32_t get_local_linear_id() const noexcept { return __scythe_lane_id(); }

  std::uint32_t get_group_linear_range() const noexcept {
    return (work_group_size() + __scythe_sub_group_size() - 1) / __scythe_sub_group_size();
  }
  std::uint32_t get_local_linear_range() const noexcept {
    const std::uint32_t width = __scythe_sub_group_size();
    const std::uint32_t remaining = work_group_size() - __scythe_sub_group_id() * width;
    return remaining < width ? remaining : width;
  }

  bool leader() const noexcept { return __scythe_lane_id() == 0; }

  friend bool operator==(const sub_group &, const sub_group &) noexcept { return true; }
  friend bool operator!=(const sub_group &, const sub_group &) noexcept { return false; }

  // The rest is the interface from before SYCL 2020.

  void barrier(access::fence_space = access::fence_space::global_and_local) const noexcept {
    __scythe_sub_group_barrier();
  }

  template <typename T> T shuffle(T x, id<1> source) const {
    return detail::shuffle(x, static_cast<std::uint32_t>(source[0]));
  }
  template <typename T> T shuffle_down(T x, std::uint32_t delta) const {
    return shuffle_or_keep(x, __scythe_lane_id() + delta);
  }
  template <typename T> T shuffle_up(T x, std::uint32_t delta) const {
    return shuffle_or_keep(x, __scythe_lane_id() - delta);
  }
  template <typename T> T shuffle_xor(T x, id<1> mask) const {
    return detail::shuffle(x, __scythe_lane_id() ^ static_cast<std::uint32_t>(mask[0]));
  }

  /// Each lane moves the element at its own index, and for a `vec` those whole sub-groups later.
  template <typename Pointer> auto load(Pointer source) const { return source[__scythe_lane_id()]; }
  template <int N, typename Pointer> auto load(Pointer source) const {
    vec<decltype(load(source)), N> result;
    for (int i = 0; i < N; ++i)
      result[i] = load(source + i * __scythe_sub_group_size());
    return result;
  }
  template <typename Pointer, typename T> void store(Pointer destination, const T &x) const {
    destination[__scythe_lane_id()] = x;
  }
  template <int N, typename Pointer, typename T,
            SCYTHE_IF(std::is_same_v<decltype(*std::declval<Pointer>()), T &>)>
  void store(Pointer destination, const vec<T, N> &x) const {
    for (int i = 0; i < N; ++i)
      store(destination + i * __scythe_sub_group_size(), x[i]);
  }

private:
  friend detail::Make;
  explicit sub_group() = default;

  static std::uint32_t work_group_size() noexcept {
    return static_cast<std::uint32_t>(__scythe_local_size(0) * __scythe_local_size(1) *
                                      __scythe_local_size(2));
  }

  /// A shift from outside the sub-group gives the lane's own value, as migrated CUDA code expects.
  template <typename T> static T shuffle_or_keep(const T &x, std::uint32_t source) {
    return detail::shuffle(x, source < __scythe_sub_group_size() ? source : __scythe_lane_id());
  }
};

namespace ext::oneapi {
using sycl::sub_group;
} // namespace ext::oneapi

SCYTHE_END_SYCL
