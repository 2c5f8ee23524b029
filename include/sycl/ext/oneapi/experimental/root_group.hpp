// The group of all the work-items of an `nd_range` launch.
#pragma once

#include <sycl/nd_item.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

template <int Dimensions> class root_group {
public:
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;
  using linear_id_type = std::size_t;
  static constexpr int dimensions = Dimensions;
  static constexpr memory_scope fence_scope = memory_scope::device;

  id_type get_group_id() const { return {}; }
  id_type get_local_id() const { return item().get_global_id(); }
  range_type get_group_range() const { return get_local_range() * 0 + 1; }
  range_type get_local_range() const { return item().get_global_range(); }
  range_type get_max_local_range() const { return get_local_range(); }

  std::size_t get_group_linear_id() const { return 0; }
  std::size_t get_local_linear_id() const { return item().get_global_linear_id(); }
  std::size_t get_group_linear_range() const { return 1; }
  std::size_t get_local_linear_range() const { return get_local_range().size(); }

  bool leader() const { return get_local_linear_id() == 0; }

private:
  friend sycl::detail::Make;
  explicit root_group() = default;

  static nd_item<Dimensions> item() { return sycl::detail::Make::of<nd_item<Dimensions>>(); }
};

namespace this_work_item {
template <int Dimensions> root_group<Dimensions> get_root_group() {
  return sycl::detail::Make::of<root_group<Dimensions>>();
}
} // namespace this_work_item

// Its earlier name.
namespace this_kernel {
using this_work_item::get_root_group;
} // namespace this_kernel

} // namespace ext::oneapi::experimental

template <int Dimensions>
void group_barrier(ext::oneapi::experimental::root_group<Dimensions>,
                   memory_scope fence_scope = memory_scope::device) {
  const bool wider = fence_scope > memory_scope::device;
  if (wider)
    atomic_fence(memory_order::acq_rel, fence_scope);
  __scythe_root_barrier();
  if (wider)
    atomic_fence(memory_order::acq_rel, fence_scope);
}

SCYTHE_END_SYCL
