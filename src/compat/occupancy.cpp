#include <scythe/compat/occupancy.hpp>

#include <scythe/compat/device_manager.hpp>

#include <algorithm>

namespace scythe::compat {
namespace {

namespace info = sycl::info::device;
namespace gpu_info = sycl::ext::intel::info::device;

/// The least that any GPU's compute unit allows.
constexpr std::size_t most_groups_per_unit = 16;
/// Local memory that the caller cannot count: the driver's own, and that of group algorithms.
constexpr std::size_t hidden_local_bytes = 4096;

/// For a group that the device allows.
std::size_t groups_per_unit(const sycl::device &device, std::size_t group_size,
                            std::size_t local_bytes, bool needs_more_registers) {
  const std::size_t room = device.get_info<info::local_mem_size>();
  if (local_bytes > room)
    return 0;
  // A thread of a CPU runs one group at a time.
  if (!device.has(sycl::aspect::ext_intel_gpu_hw_threads_per_eu))
    return 1;

  const std::size_t width = device.get_info<gpu_info::gpu_eu_simd_width>();
  const std::size_t schedulable = std::size_t{device.get_info<gpu_info::gpu_hw_threads_per_eu>()} *
                                  device.get_info<gpu_info::gpu_eu_count_per_subslice>();
  // Every kernel can be made to fit the registers of one largest group.
  const std::size_t with_registers =
      device.get_info<info::max_work_group_size>() / width / (needs_more_registers ? 2 : 1);
  const std::size_t by_items =
      std::min(schedulable, with_registers) / ((group_size + width - 1) / width);
  const std::size_t by_memory = room / (local_bytes + hidden_local_bytes);
  return std::clamp<std::size_t>(std::min(by_items, by_memory), 1, most_groups_per_unit);
}

int largest_group() {
  return static_cast<int>(current_device().get_info<info::max_work_group_size>());
}

} // namespace

std::size_t groups_per_compute_unit(const sycl::kernel_id &kernel, const sycl::range<3> &group_size,
                                    std::size_t local_bytes, const sycl::queue &queue) {
  namespace launch_info = sycl::ext::oneapi::experimental::info::kernel_queue_specific;
  const auto bundle = sycl::get_kernel_bundle<sycl::bundle_state::executable>(
      queue.get_context(), {queue.get_device()}, {kernel});
  const std::size_t groups =
      bundle.get_kernel(kernel).ext_oneapi_get_info<launch_info::max_num_work_groups>(
          queue, group_size, local_bytes);
  const std::size_t units = queue.get_device().get_info<info::max_compute_units>();
  return groups == 0 ? 0 : std::max<std::size_t>(groups / units, 1);
}

int experimental::calculate_max_active_wg_per_xecore(int *num_wg, int wg_size, int slm_size,
                                                     int sg_size, bool, bool used_large_grf) {
  *num_wg = 0;
  if (wg_size <= 0 || slm_size < 0 || sg_size <= 0)
    return -1;
  const int size = std::min(wg_size, largest_group());
  *num_wg = static_cast<int>(groups_per_unit(current_device(), size, slm_size, used_large_grf));
  return size == wg_size ? 0 : -1;
}

int experimental::calculate_max_potential_wg(int *num_wg, int *wg_size, int max_wg_size,
                                             int slm_size, int sg_size, bool used_barrier,
                                             bool used_large_grf) {
  *wg_size = max_wg_size == 0 ? largest_group() : std::clamp(max_wg_size, 0, largest_group());
  const int status = calculate_max_active_wg_per_xecore(num_wg, *wg_size, slm_size, sg_size,
                                                        used_barrier, used_large_grf);
  *num_wg *= static_cast<int>(current_device().get_info<info::max_compute_units>());
  return status;
}

} // namespace scythe::compat
