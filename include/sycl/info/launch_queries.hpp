// What `kernel::ext_oneapi_get_info` can be asked about launches on a queue.
#pragma once

#include <sycl/info/descriptors.hpp>

SCYTHE_BEGIN_SYCL

class kernel;

namespace detail {

/// The number of work-items in a work-group of any dimensions.
struct GroupSize {
  template <int Dimensions> GroupSize(const range<Dimensions> &size) : items(size.size()) {}
  GroupSize(std::size_t x, std::size_t y = 1, std::size_t z = 1) : items(x * y * z) {}

  std::size_t items;
};

} // namespace detail

namespace ext::oneapi::experimental::info::kernel_queue_specific {

#define SCYTHE_QUERY(name, type, ...)                                                              \
  struct name {                                                                                    \
    using return_type = type;                                                                      \
    SCYTHE_API static return_type of(const sycl::kernel &subject, __VA_ARGS__);                    \
  };

/// How many work-groups can run at once, and so meet at a root barrier. Zero if not even one can.
SCYTHE_QUERY(max_num_work_groups, std::size_t, const sycl::queue &target,
             sycl::detail::GroupSize size, std::size_t local_bytes)
SCYTHE_QUERY(max_work_group_size, std::size_t, const sycl::queue &target)
SCYTHE_QUERY(max_sub_group_size, std::uint32_t, const sycl::queue &target,
             sycl::detail::GroupSize size)
SCYTHE_QUERY(num_sub_groups, std::uint32_t, const sycl::queue &target, sycl::detail::GroupSize size)
template <int Dimensions>
SCYTHE_QUERY(max_work_item_sizes, id<Dimensions>, const sycl::queue &target)
#undef SCYTHE_QUERY

} // namespace ext::oneapi::experimental::info::kernel_queue_specific
SCYTHE_END_SYCL
