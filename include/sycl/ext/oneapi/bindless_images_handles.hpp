// How a kernel refers to an image: by a plain value, which may sit in device memory.
#pragma once

#include <sycl/detail/config.hpp>

#include <cstdint>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

/// For fetching and writing texels.
struct unsampled_image_handle {
  using raw_image_handle_type = std::uint64_t;
  constexpr unsampled_image_handle(raw_image_handle_type raw = 0) noexcept : raw_handle(raw) {}
  raw_image_handle_type raw_handle;
};

/// For reading through a sampler.
struct sampled_image_handle {
  using raw_image_handle_type = std::uint64_t;
  constexpr sampled_image_handle(raw_image_handle_type raw = 0) noexcept : raw_handle(raw) {}
  raw_image_handle_type raw_handle;
};

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
