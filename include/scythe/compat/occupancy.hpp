// How many work-groups a device runs at once. A grid that these suggest can take a root barrier.
#pragma once

#include <sycl/kernel_bundle.hpp>
#include <sycl/queue.hpp>

namespace scythe::compat {

/// The groups of `kernel` that one compute unit runs at once: 0 only if the kernel cannot be
/// launched.
SCYTHE_API std::size_t groups_per_compute_unit(const sycl::kernel_id &kernel,
                                               const sycl::range<3> &group_size,
                                               std::size_t local_bytes, const sycl::queue &queue);

namespace experimental {

// These two ask the current device. They are not told the kernel, so they allow for one that needs
// many registers. A size that is negative, or a group that is empty, gives no groups and -1.

/// The groups for one compute unit. A `wg_size` above the device's limit is cut to it and gives -1.
SCYTHE_API int calculate_max_active_wg_per_xecore(int *num_wg, int wg_size, int slm_size = 0,
                                                  int sg_size = 32, bool used_barrier = false,
                                                  bool used_large_grf = false);

/// The largest group within `max_wg_size`, unless that is 0, and how many fill the whole device.
SCYTHE_API int calculate_max_potential_wg(int *num_wg, int *wg_size, int max_wg_size,
                                          int slm_size = 0, int sg_size = 32,
                                          bool used_barrier = false, bool used_large_grf = false);

} // namespace experimental
} // namespace scythe::compat
