// What the host does with bindless images: allocating, making handles, and asking about them.
#pragma once

#include <sycl/ext/oneapi/bindless_images_handles.hpp>
#include <sycl/ext/oneapi/bindless_images_memory.hpp>
#include <sycl/ext/oneapi/bindless_images_sampler.hpp>
#include <sycl/queue.hpp>

#include <vector>

/// Declares a function that ends with a device and its context, and its twin that ends with a
/// queue.
#define SCYTHE_ON_DEVICE(Result, name, parameters, arguments)                                      \
  SCYTHE_API Result name(SCYTHE_SPREAD parameters, const device &target, const context &owner);    \
  inline Result name(SCYTHE_SPREAD parameters, const queue &target) {                              \
    return name(SCYTHE_SPREAD arguments, target.get_device(), target.get_context());               \
  }

SCYTHE_BEGIN_SYCL
namespace detail {
SCYTHE_API bool supports_image_handle(const ext::oneapi::experimental::image_descriptor &image,
                                      ext::oneapi::experimental::image_memory_handle_type memory,
                                      bool is_sampled);
} // namespace detail

namespace ext::oneapi::experimental {

// clang-format off

// Memory

SCYTHE_ON_DEVICE(image_mem_handle, alloc_image_mem, (const image_descriptor &image), (image))
/// Waits for issued work, as `sycl::free` does. Handles that use the memory keep it alive.
SCYTHE_ON_DEVICE(void, free_image_mem, (image_mem_handle memory, image_type type), (memory, type))
/// A view, which ends with the mipmap.
SCYTHE_ON_DEVICE(image_mem_handle, get_mip_level_mem_handle,
                 (image_mem_handle mipmap, unsigned level), (mipmap, level))

/// Device USM, for `sycl::free` to release. The pitch is in bytes.
SCYTHE_ON_DEVICE(void *, pitched_alloc_device,
                 (std::size_t *pitch, std::size_t row_bytes, std::size_t rows, unsigned texel_bytes),
                 (pitch, row_bytes, rows, texel_bytes))
SCYTHE_ON_DEVICE(void *, pitched_alloc_device,
                 (std::size_t *pitch, const image_descriptor &image), (pitch, image))

// Handles

SCYTHE_ON_DEVICE(unsampled_image_handle, create_image,
                 (image_mem_handle memory, const image_descriptor &image), (memory, image))
SCYTHE_ON_DEVICE(unsampled_image_handle, create_image,
                 (const image_mem &memory, const image_descriptor &image), (memory, image))
SCYTHE_ON_DEVICE(sampled_image_handle, create_image,
                 (image_mem_handle memory, const bindless_image_sampler &how,
                  const image_descriptor &image), (memory, how, image))
SCYTHE_ON_DEVICE(sampled_image_handle, create_image,
                 (const image_mem &memory, const bindless_image_sampler &how,
                  const image_descriptor &image), (memory, how, image))
/// An image of one or two dimensions that aliases USM. One of a single row needs no pitch.
SCYTHE_ON_DEVICE(sampled_image_handle, create_image,
                 (void *texels, std::size_t pitch, const bindless_image_sampler &how,
                  const image_descriptor &image), (texels, pitch, how, image))

/// Commands that were submitted before may go on using the image.
SCYTHE_ON_DEVICE(void, destroy_image_handle, (const unsampled_image_handle &handle), (handle))
SCYTHE_ON_DEVICE(void, destroy_image_handle, (const sampled_image_handle &handle), (handle))

// Queries

SCYTHE_ON_DEVICE(range<3>, get_image_range, (image_mem_handle memory), (memory))
SCYTHE_ON_DEVICE(image_channel_type, get_image_channel_type, (image_mem_handle memory), (memory))
SCYTHE_ON_DEVICE(unsigned, get_image_num_channels, (image_mem_handle memory), (memory))
SCYTHE_ON_DEVICE(std::vector<image_memory_handle_type>, get_image_memory_support,
                 (const image_descriptor &image), (image))

// Scythe's own, for CUDA code that the extension cannot express.

/// As the sampled form, but kernels may also write.
SCYTHE_ON_DEVICE(unsampled_image_handle, create_image,
                 (void *texels, std::size_t pitch, const image_descriptor &image),
                 (texels, pitch, image))
/// A view of one layer of an array, or one face of a cube map, that has a single level.
SCYTHE_ON_DEVICE(image_mem_handle, get_layer_mem_handle,
                 (image_mem_handle layers, unsigned layer), (layers, layer))
SCYTHE_ON_DEVICE(image_descriptor, get_image_descriptor, (image_mem_handle memory), (memory))

// clang-format on

/// The answer is the same for every device.
template <typename ImageHandle>
bool is_image_handle_supported(const image_descriptor &image, image_memory_handle_type memory,
                               const device &, const context &) {
  constexpr bool is_sampled = std::is_same_v<ImageHandle, sampled_image_handle>;
  static_assert(is_sampled || std::is_same_v<ImageHandle, unsampled_image_handle>,
                "ask about sampled_image_handle or unsampled_image_handle");
  return sycl::detail::supports_image_handle(image, memory, is_sampled);
}
template <typename ImageHandle>
bool is_image_handle_supported(const image_descriptor &image, image_memory_handle_type memory,
                               const queue &target) {
  return is_image_handle_supported<ImageHandle>(image, memory, target.get_device(),
                                                target.get_context());
}

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
