// The record of every image's memory and of every handle, which lets any misuse be named.
// Any thread may call these. They throw `backend::Error`.
#pragma once

#include "runtime/devices/device.hpp"
#include "runtime/images/shape.hpp"

#include <sycl/ext/oneapi/bindless_images_mem_handle.hpp>

namespace scythe::runtime {

using sycl::ext::oneapi::experimental::image_mem_handle;

/// The device's own facet, or else its `LinearImages`.
backend::Images &images_of(const Device &device);

// Memory

/// Takes what `images_of(device)` allocated, or the same class around other memory.
image_mem_handle add_image_memory(std::shared_ptr<const backend::ImageMemory> memory,
                                  const Device &device);
backend::ImagePart find_image_memory(image_mem_handle memory, const Device &device);
/// Waits for issued work. The memory stays until what is held back, and its handles, have gone.
void free_image_memory(image_mem_handle memory, const Device &device);

image_mem_handle view_level(image_mem_handle mipmap, unsigned level, const Device &device);
image_mem_handle view_layer(image_mem_handle layers, unsigned layer, const Device &device);

// Handles. One is sampled if it has a sampler.

std::uint64_t open_image(image_mem_handle memory, const ImageShape &shape,
                         const bindless_image_sampler *sampler, const Device &device);
std::uint64_t alias_usm(void *texels, std::size_t pitch, const ImageShape &shape,
                        const bindless_image_sampler *sampler, const Device &device);
/// Waits like `free_image_memory`. The null handle needs no closing.
void close_image(std::uint64_t handle, bool is_sampled, const Device &device);

} // namespace scythe::runtime
