// Importing memory and semaphores from another API or process.
//
// An import takes its file descriptor and closes it, whether or not it succeeds.
#pragma once

#include <sycl/ext/oneapi/bindless_images_host.hpp>
#include <sycl/ext/oneapi/bindless_images_interop.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

/// Scythe's own: whether Vulkan's allocation was dedicated to one image or buffer.
enum class external_mem_allocation { shared, dedicated };

SCYTHE_API bool supports_importing_handle_type(external_mem_handle_type type, const device &target);

// clang-format off

SCYTHE_ON_DEVICE(external_mem, import_external_memory,
                 (const external_mem_descriptor<resource_fd> &memory,
                  external_mem_allocation allocation), (memory, allocation))
/// What is mapped stays so.
SCYTHE_ON_DEVICE(void, release_external_memory, (external_mem memory), (memory))

/// It counts as device USM.
SCYTHE_ON_DEVICE(void *, map_external_linear_memory,
                 (external_mem memory, std::uint64_t offset, std::uint64_t bytes),
                 (memory, offset, bytes))
SCYTHE_ON_DEVICE(image_mem_handle, map_external_image_memory,
                 (external_mem memory, const image_descriptor &image), (memory, image))
/// Scythe's own, for an image that does not start its memory.
SCYTHE_ON_DEVICE(image_mem_handle, map_external_image_memory,
                 (external_mem memory, std::uint64_t offset, const image_descriptor &image),
                 (memory, offset, image))

// These wait for issued work. `sycl::free` and `free_image_mem` do the same jobs.
SCYTHE_ON_DEVICE(void, unmap_external_linear_memory, (void *start), (start))
SCYTHE_ON_DEVICE(void, unmap_external_image_memory, (image_mem_handle memory, image_type type),
                 (memory, type))

/// Commands that were submitted before may go on using it.
SCYTHE_ON_DEVICE(void, release_external_semaphore, (external_semaphore semaphore), (semaphore))

// clang-format on

} // namespace ext::oneapi::experimental

namespace detail {

SCYTHE_API ExternalSemaphore
import_semaphore(const ext::oneapi::experimental::external_semaphore_descriptor<
                     ext::oneapi::experimental::resource_fd> &semaphore,
                 const device &target, const context &owner);

/// Lets images alias memory that the device can use, such as a buffer's, while the result lives.
SCYTHE_API std::shared_ptr<void> count_as_usm(void *start, std::size_t bytes, const device &target,
                                              const context &owner);

[[noreturn]] SCYTHE_API void refuse_windows_handle();

template <typename Resource>
inline constexpr bool is_file_v = std::is_same_v<Resource, ext::oneapi::experimental::resource_fd>;

} // namespace detail

namespace ext::oneapi::experimental {

template <typename Resource>
external_mem import_external_memory(external_mem_descriptor<Resource> memory, const device &target,
                                    const context &owner) {
  if constexpr (sycl::detail::is_file_v<Resource>)
    return import_external_memory(memory, external_mem_allocation::shared, target, owner);
  else
    sycl::detail::refuse_windows_handle();
}

template <typename Resource>
external_mem import_external_memory(external_mem_descriptor<Resource> memory, const queue &target) {
  return import_external_memory(memory, target.get_device(), target.get_context());
}

/// On NVIDIA, importing one of Vulkan's loads all of the program's kernels.
template <typename Resource>
external_semaphore import_external_semaphore(external_semaphore_descriptor<Resource> semaphore,
                                             const device &target, const context &owner) {
  if constexpr (sycl::detail::is_file_v<Resource>)
    return sycl::detail::import_semaphore(semaphore, target, owner);
  else
    sycl::detail::refuse_windows_handle();
}

template <typename Resource>
external_semaphore import_external_semaphore(external_semaphore_descriptor<Resource> semaphore,
                                             const queue &target) {
  return import_external_semaphore(semaphore, target.get_device(), target.get_context());
}

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
