#include "runtime/devices/device.hpp"

#include "runtime/devices/platform.hpp"

namespace scythe::runtime {

using sycl::info::device_type;

device_type Device::type() const {
  return info_.type == backend::DeviceType::cpu ? device_type::cpu : device_type::gpu;
}

bool Device::is(device_type wanted) const { return wanted == device_type::all || wanted == type(); }

bool Device::has(sycl::aspect feature) const {
  using enum sycl::aspect;
  switch (feature) {
  case cpu:
    return is(device_type::cpu);
  case host_debuggable:
    return platform_.backend() == sycl::backend::ext_oneapi_native_cpu;
  case gpu:
    return is(device_type::gpu);
  case usm_system_allocations:
    return info_.shares_host_memory;
  case usm_atomic_host_allocations:
  case usm_atomic_shared_allocations:
    return info_.shares_host_memory || info_.has_concurrent_atomics;
  case fp64:
    return info_.has_fp64;
  case atomic64:
  case int64_base_atomics:
  case int64_extended_atomics:
    return info_.has_atomic64;
  case ext_intel_device_id:
    return info_.device_id != 0;
  case ext_intel_device_info_uuid:
    return info_.uuid != decltype(info_.uuid){};
  case ext_intel_free_memory:
    return info_.knows_free_memory;
  case ext_intel_pci_address:
    return !info_.pci_address.empty();
  case ext_intel_memory_clock_rate:
    return info_.memory_clock_mhz != 0;
  case ext_intel_memory_bus_width:
  case ext_intel_max_mem_bandwidth:
    return info_.memory_bus_bits != 0;
  case ext_intel_gpu_eu_count:
  case ext_intel_gpu_eu_simd_width:
  case ext_intel_gpu_slices:
  case ext_intel_gpu_subslices_per_slice:
  case ext_intel_gpu_eu_count_per_subslice:
  case ext_intel_gpu_hw_threads_per_eu:
    return info_.schedulers_per_unit != 0;
  case ext_oneapi_external_memory_import:
    return driver_.external() != nullptr ||
           (info_.shares_host_memory && driver_.images() == nullptr);
  case ext_oneapi_virtual_mem:
    return driver_.virtual_memory() != nullptr;
  case online_compiler:
  case online_linker:
  case fp16:
  case image:
  case ext_intel_legacy_image:
  case ext_oneapi_srgb:
  case queue_profiling:
  case ext_oneapi_queue_profiling_tag:
  case ext_oneapi_graph:
  case ext_oneapi_limited_graph:
  case usm_device_allocations:
  case usm_host_allocations:
  case usm_shared_allocations:
  case ext_oneapi_native_assert:
  case ext_intel_matrix:
  case ext_oneapi_ballot_group:
  case ext_oneapi_fixed_size_group:
  case ext_oneapi_opportunistic_group:
  case ext_oneapi_tangle_group:
  case ext_oneapi_external_semaphore_import:
    return true;
  case ext_oneapi_bindless_images:
  case ext_oneapi_bindless_images_shared_usm:
  case ext_oneapi_bindless_images_1d_usm:
  case ext_oneapi_bindless_images_2d_usm:
  case ext_oneapi_bindless_images_sample_1d_usm:
  case ext_oneapi_bindless_images_sample_2d_usm:
  case ext_oneapi_bindless_images_gather:
  case ext_oneapi_bindless_sampled_image_fetch_1d:
  case ext_oneapi_bindless_sampled_image_fetch_1d_usm:
  case ext_oneapi_bindless_sampled_image_fetch_2d:
  case ext_oneapi_bindless_sampled_image_fetch_2d_usm:
  case ext_oneapi_bindless_sampled_image_fetch_3d:
  case ext_oneapi_mipmap:
  case ext_oneapi_mipmap_anisotropy:
  case ext_oneapi_mipmap_level_reference:
  case ext_oneapi_cubemap:
  case ext_oneapi_cubemap_seamless_filtering:
  case ext_oneapi_image_array:
  case ext_oneapi_unique_addressing_per_dim:
    // NVIDIA's kernels take handles as texture objects, which only its own back end can make.
    return driver_.images() != nullptr || !info_.architecture.starts_with("nvidia");
  default:
    return false;
  }
}

} // namespace scythe::runtime
