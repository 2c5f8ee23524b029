// A work-group, as one of its work-items sees it.
#pragma once

#include <scythe/abi/hierarchical.hpp>
#include <sycl/detail/position.hpp>
#include <sycl/h_item.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/multi_ptr.hpp>

SCYTHE_BEGIN_SYCL

/// The end of an `async_work_group_copy`. Each work-item has copied its share by the time it gets
/// the event, so what remains is to wait for the others.
class device_event {
public:
  void wait() const noexcept { __scythe_work_group_barrier(); }

private:
  friend detail::Make;
  explicit device_event() = default;
};

namespace detail {

/// Says that the group's leader is running a hierarchical kernel on behalf of the whole group.
struct LeaderOnly {};

/// A loop for each dimension, since a compiler can vectorise the innermost.
template <int Dimension = 0, int Dimensions, typename Visit>
void for_each_id(const range<Dimensions> &extent, const Visit &visit, id<Dimensions> at = {}) {
  if constexpr (Dimension == Dimensions)
    visit(at);
  else
    for (; at[Dimension] < extent[Dimension]; ++at[Dimension])
      detail::for_each_id<Dimension + 1>(extent, visit, at);
}

} // namespace detail

template <int Dimensions = 1> class group {
public:
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;
  using linear_id_type = std::size_t;
  static constexpr int dimensions = Dimensions;
  static constexpr memory_scope fence_scope = memory_scope::work_group;

#define SCYTHE_QUERY(name, Result, value)                                                          \
  Result name() const noexcept { return value; }                                                   \
  std::size_t name(int dimension) const noexcept { return name()[dimension]; }
  SCYTHE_QUERY(get_group_id, id_type, id_)
  SCYTHE_QUERY(get_local_id, id_type, (detail::ask<id_type, __scythe_local_id>()))
  SCYTHE_QUERY(get_group_range, range_type, count_)
  SCYTHE_QUERY(get_local_range, range_type, size_)
  SCYTHE_QUERY(get_max_local_range, range_type, size_)
  SCYTHE_QUERY(get_id, id_type, id_)
  SCYTHE_QUERY(get_global_range, range_type, (count_ * size_))
#undef SCYTHE_QUERY

  std::size_t operator[](int dimension) const noexcept { return get_group_id(dimension); }

  std::size_t get_group_linear_id() const noexcept {
    return detail::linearise(get_group_id(), get_group_range());
  }
  std::size_t get_local_linear_id() const noexcept {
    return detail::linearise(get_local_id(), get_local_range());
  }
  std::size_t get_linear_id() const noexcept { return get_group_linear_id(); }
  std::size_t get_group_linear_range() const noexcept { return get_group_range().size(); }
  std::size_t get_local_linear_range() const noexcept { return get_local_range().size(); }

  bool leader() const noexcept { return get_local_linear_id() == 0; }

  template <typename Function> void parallel_for_work_item(const Function &function) const {
    for_each_work_item([&](const id_type &local) { function(item_at(local, size_, local)); });
  }

  template <typename Function>
  void parallel_for_work_item(range_type logical_range, const Function &function) const {
    if (!__scythe_has(scythe::abi::Feature::warp_instructions))
      return detail::for_each_id(logical_range, [&](const id_type &logical) {
        function(item_at(logical, logical_range, logical % id_type(size_)));
      });
    // Where work-items run side by side, each takes its own logical ones in turn.
    for_each_work_item([&](const id_type &physical) {
      range_type turns = size_;
      for (int d = 0; d < Dimensions; ++d)
        turns[d] = (logical_range[d] + size_[d] - 1 - physical[d]) / size_[d];
      for (std::size_t turn = 0; turn < turns.size(); ++turn)
        function(item_at(physical + detail::delinearise(turn, turns) * id_type(size_),
                         logical_range, physical));
    });
  }

  /// `stride` separates the elements on the global side.
  template <typename To, access::decorated D1, typename From, access::decorated D2>
  device_event async_work_group_copy(local_ptr<To, D1> destination, global_ptr<From, D2> source,
                                     std::size_t count, std::size_t stride = 1) const noexcept {
    return copy<To>(destination, 1, source, stride, count);
  }
  template <typename To, access::decorated D1, typename From, access::decorated D2>
  device_event async_work_group_copy(global_ptr<To, D1> destination, local_ptr<From, D2> source,
                                     std::size_t count, std::size_t stride = 1) const noexcept {
    return copy<To>(destination, stride, source, 1, count);
  }

  template <typename... Events> void wait_for(Events...) const noexcept {
    __scythe_work_group_barrier();
  }

  template <access_mode Mode = access_mode::read_write>
  void mem_fence(access::fence_space = access::fence_space::global_and_local) const noexcept {
    atomic_fence(memory_order::acq_rel, memory_scope::work_group);
  }

  friend bool operator==(const group &lhs, const group &rhs) noexcept {
    return lhs.id_ == rhs.id_ && lhs.count_ == rhs.count_ && lhs.size_ == rhs.size_;
  }
  friend bool operator!=(const group &lhs, const group &rhs) noexcept { return !(lhs == rhs); }

private:
  friend detail::Make;
  explicit group() = default;
  explicit group(detail::LeaderOnly) : leader_only_(true) {}

  template <typename Visit, typename... Outer>
  void for_each_work_item(const Visit &visit, Outer... outer) const {
    constexpr int d = sizeof...(Outer);
    if constexpr (d == Dimensions)
      visit(id_type(outer...));
    else
      for (std::size_t i = 0; i < size_[d]; i = __scythe_next_item(i, Dimensions - 1 - d))
        for_each_work_item(visit, outer..., i);
  }

  h_item<Dimensions> item_at(id_type logical, range_type logical_range, id_type physical) const {
    using detail::Make;
    using Item = item<Dimensions, false>;
    return Make::of<h_item<Dimensions>>(
        Make::of<Item>(id_ * id_type(size_) + physical, get_global_range()),
        Make::of<Item>(logical, logical_range), Make::of<Item>(physical, size_));
  }

  template <typename T>
  device_event copy(T *to, std::size_t to_stride, const T *from, std::size_t from_stride,
                    std::size_t count) const {
    const std::size_t workers = leader_only_ ? 1 : get_local_linear_range();
    for (std::size_t i = get_local_linear_id(); i < count; i += workers)
      to[i * to_stride] = from[i * from_stride];
    return detail::Make::of<device_event>();
  }

  // A group is a value: a copy keeps its meaning in another group, and on the host.
  id_type id_ = detail::ask<id_type, __scythe_group_id>();
  range_type count_ = detail::ask<range_type, __scythe_group_count>();
  range_type size_ = detail::ask<range_type, __scythe_local_size>();
  bool leader_only_ = false;
};

/// A variable of each work-item that outlives one `parallel_for_work_item`.
template <typename T, int Dimensions = 1> class private_memory {
public:
  private_memory(const group<Dimensions> &) {}

  T &operator()(const h_item<Dimensions> &work_item) {
    return values_[work_item.get_physical_local().get_linear_id()];
  }

private:
  T values_[scythe::abi::max_work_group_size];
};

namespace detail {

/// Runs a hierarchical kernel from an `nd_range` one. The leader does everything, so variables at
/// work-group scope are simply its own.
template <int Dimensions, typename Kernel, typename... Args>
void run_work_group(const Kernel &kernel, const Args &...args) {
  const auto whole = Make::of<group<Dimensions>>(LeaderOnly{});
  if (__scythe_runs_group(whole.leader()))
    kernel(whole, args...);
}

} // namespace detail
SCYTHE_END_SYCL
