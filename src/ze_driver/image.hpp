// Images and samplers. An image is tightly packed texels in device memory.
#pragma once

#include "ze_driver/context.hpp"

#include <scythe/abi/image.hpp>

namespace scythe::ze {

inline constexpr std::uint32_t max_image_side = 1 << 16;
inline constexpr std::uint32_t max_image_volume_side = 1 << 14;
inline constexpr std::uint32_t max_image_layers = 2048;
inline constexpr std::uint32_t max_image_buffer_bytes = 1 << 30;

struct Sampler {
  using Handle = ze_sampler_handle_t;

  ze_sampler_address_mode_t addressing;
  ze_sampler_filter_mode_t filter;
  bool is_normalised;

  auto operator<=>(const Sampler &) const = default;
};

struct ImageLayout {
  /// Refuses a description that no image can have.
  explicit ImageLayout(const ze_image_desc_t &description);

  std::size_t row_bytes() const { return extent[0] * texel_bytes; }
  std::size_t slice_bytes() const { return row_bytes() * extent[1]; }
  std::size_t bytes() const { return slice_bytes() * extent[2]; }

  ze_image_type_t type;
  std::size_t texel_bytes;
  /// Empty for a format that can only be copied.
  std::optional<abi::TexelFormat> format;
  /// As regions count them: the layers of an array are its last axis.
  std::array<std::size_t, 3> extent;
};

class Image : public ImageLayout {
public:
  using Handle = ze_image_handle_t;

  Image(Device &device, const ImageLayout &layout);

  std::byte *texels() const { return static_cast<std::byte *>(memory_.get()); }
  /// What a native kernel takes as a bindless image. `sampler` is null for an unsampled one.
  std::uint64_t bindless_handle(const Sampler *sampler);

private:
  Device &device_;
  const std::shared_ptr<void> memory_;
  std::mutex mutex_;
  std::map<std::optional<Sampler>, std::shared_ptr<void>> descriptions_;
};

} // namespace scythe::ze
