// CUDA's intrinsics for bits, warps and groups, and small helpers for the host.
#pragma once

#include <syclcompat/defs.hpp>
#include <syclcompat/dims.hpp>

// The host
#include <syclcompat/host_utils.hpp>

// Kernels
#include <scythe/compat/intrinsics/cooperative_groups.hpp>
#include <scythe/compat/intrinsics/warps.hpp>
#include <scythe/compat/occupancy.hpp>
#include <syclcompat/math.hpp>

namespace syclcompat {
#include <scythe/compat/names/intrinsics.inc>

/// `cudaOccupancyMaxActiveBlocksPerMultiprocessor`. It is 0 only if the kernel cannot be launched.
template <typename KernelName>
std::size_t max_active_work_groups_per_cu(dim3 group_size, std::size_t local_bytes,
                                          const sycl::queue &queue = get_default_queue()) {
  return ::scythe::compat::groups_per_compute_unit(sycl::get_kernel_id<KernelName>(), group_size,
                                                   local_bytes, queue);
}
template <typename KernelName, int Dimensions>
std::size_t max_active_work_groups_per_cu(sycl::range<Dimensions> group_size,
                                          std::size_t local_bytes,
                                          const sycl::queue &queue = get_default_queue()) {
  return max_active_work_groups_per_cu<KernelName>(dim3(group_size), local_bytes, queue);
}

} // namespace syclcompat
