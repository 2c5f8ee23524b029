#include "runtime/api/handles.hpp"
#include "runtime/errors.hpp"
#include "runtime/kernels/names.hpp"
#include "runtime/kernels/registry.hpp"

#include <sycl/kernel_bundle.hpp>
#include <sycl/queue.hpp>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental::info::kernel_queue_specific {
namespace {

namespace on_device = sycl::info::kernel_device_specific;
using sycl::detail::GroupSize;

std::size_t items_in(GroupSize size) {
  if (size.items == 0)
    fail(errc::invalid, "a launch query needs a work-group size that is not empty");
  return size.items;
}

} // namespace

std::size_t max_work_group_size::of(const sycl::kernel &subject, const sycl::queue &target) {
  return subject.get_info<on_device::work_group_size>(target.get_device());
}

std::size_t max_num_work_groups::of(const sycl::kernel &subject, const sycl::queue &target,
                                    GroupSize size, std::size_t local_bytes) {
  if (items_in(size) > max_work_group_size::of(subject, target))
    return 0;
  Device &device = *Handles::impl(target.get_device());
  const scythe::backend::Kernel &prepared =
      prepared_kernel(Handles::impl(Handles::id_of(subject))->kernel(), device);
  const std::size_t room = device.info().local_memory_bytes;
  if (local_bytes > room || prepared.static_local_bytes > room - local_bytes)
    return 0;
  return call_backend([&] { return prepared.max_resident_groups(size.items, local_bytes); });
}

std::uint32_t max_sub_group_size::of(const sycl::kernel &subject, const sycl::queue &target,
                                     GroupSize size) {
  items_in(size);
  return subject.get_info<on_device::max_sub_group_size>(target.get_device());
}

std::uint32_t num_sub_groups::of(const sycl::kernel &subject, const sycl::queue &target,
                                 GroupSize size) {
  return (items_in(size) - 1) / max_sub_group_size::of(subject, target, size) + 1;
}

template <int Dimensions>
id<Dimensions> max_work_item_sizes<Dimensions>::of(const sycl::kernel &subject,
                                                   const sycl::queue &target) {
  const std::size_t whole = max_work_group_size::of(subject, target);
  id<Dimensions> sizes =
      target.get_device().get_info<sycl::info::device::max_work_item_sizes<Dimensions>>();
  for (int d = 0; d < Dimensions; ++d)
    sizes[d] = std::min(sizes[d], whole);
  return sizes;
}
template struct max_work_item_sizes<1>;
template struct max_work_item_sizes<2>;
template struct max_work_item_sizes<3>;

} // namespace ext::oneapi::experimental::info::kernel_queue_specific
SCYTHE_END_SYCL
