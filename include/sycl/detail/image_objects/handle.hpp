// The part of a SYCL 2020 or 1.2.1 image that does not depend on its type: a buffer of texels,
// which every device reads with the software sampler.
#pragma once

#include <scythe/abi/image.hpp>
#include <sycl/detail/buffer_handle.hpp>
#include <sycl/image_enums.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// An image as its maker describes it.
struct ImageRequest {
  image_channel_order order;
  image_channel_type type;
  int dimensions;
  /// The width comes first.
  std::array<std::size_t, 3> size{1, 1, 1};
  /// In bytes, from row to row and from slice to slice. Zero asks for no padding.
  std::array<std::size_t, 2> pitch{};
};

template <int Dimensions>
ImageRequest request_image(image_channel_order order, image_channel_type type,
                           const range<Dimensions> &extent) {
  ImageRequest request{order, type, Dimensions};
  for (int d = 0; d < Dimensions; ++d)
    request.size[d] = extent[d];
  return request;
}

/// Relates the channels that a texel stores to red, green, blue and alpha.
struct ChannelMap {
  // What a component reads if no channel holds it.
  static constexpr std::uint8_t zero = 4, one = 5;
  /// One in the image, and zero on its border.
  static constexpr std::uint8_t coverage = 6;

  std::uint8_t channel_of_component[4];
  std::uint8_t component_of_channel[4];
};

struct SCYTHE_API ImageLayout {
  /// Throws if the request contradicts itself. The view has no address yet.
  explicit ImageLayout(const ImageRequest &request);

  /// From the first texel to the end of the last.
  std::size_t span_bytes() const noexcept;

  std::size_t size() const noexcept { return std::size_t{view.width} * view.height * view.depth; }

  template <int Dimensions> range<Dimensions> extent() const noexcept {
    const std::uint32_t sides[] = {view.width, view.height, view.depth};
    range<Dimensions> result;
    for (int d = 0; d < Dimensions; ++d)
      result[d] = sides[d];
    return result;
  }

  scythe::abi::ImageView view;
  ChannelMap channels;
  int dimensions;
  image_channel_order order;
};

class SCYTHE_API ImageHandle : public BufferHandle {
public:
  std::size_t size() const noexcept { return layout_.size(); }
  std::size_t byte_size() const noexcept { return layout_.view.slice_pitch * layout_.view.depth; }
  std::size_t get_count() const { return size(); }
  std::size_t get_size() const { return byte_size(); }

protected:
  ImageHandle(const ImageLayout &layout, BufferSource source, const property_list &properties);

  const ImageLayout &layout() const noexcept { return layout_; }

private:
  friend class ImageAccess;
  friend struct ImageInterop;

  ImageLayout layout_;
};

} // namespace detail
SCYTHE_END_SYCL
