// The CUDA arrays that textures read through SYCL 1.2.1's accessors.
#pragma once

#include <scythe/compat/images/channel.hpp>
#include <scythe/compat/memory.hpp>
#include <sycl/image.hpp>

namespace scythe::compat {

enum class image_type { standard, array };

/// `CUDA_ARRAY_DESCRIPTOR` and its 3D form. A dimension that the array lacks is 0.
struct image_matrix_desc {
  std::size_t width = 0, height = 0, depth = 0;
  sycl::image_channel_type channel_type = sycl::image_channel_type::signed_int32;
  unsigned num_channels = 0;
};

/// Packed texels in shared memory, which belong to the current device.
class SCYTHE_API image_matrix {
public:
  /// Layers count as depth, so a 1D array of them has a height of 0.
  template <int Dimensions>
  image_matrix(const image_channel &channel, const sycl::range<Dimensions> &size,
               image_type type = image_type::standard)
      : image_matrix(channel, type, Dimensions, {size[0], side(size, 1), side(size, 2)}) {}
  image_matrix(sycl::image_channel_type type, unsigned channels, std::size_t width,
               std::size_t height)
      : image_matrix(make_channel(type, channels), sycl::range<2>(width, height)) {}
  image_matrix(const image_matrix_desc *desc)
      : image_matrix(make_channel(desc->channel_type, desc->num_channels),
                     sycl::range<3>(desc->width, desc->height, desc->depth)) {}

  image_matrix(const image_matrix &) = delete;
  image_matrix &operator=(const image_matrix &) = delete;
  /// Waits for issued work, as `cudaFreeArray` does.
  ~image_matrix();

  image_channel get_channel() const { return channel_; }
  /// As it was given.
  sycl::range<3> get_range() const { return size_; }
  /// Layers count as one.
  int get_dims() const { return dimensions_; }
  bool is_layered() const { return is_layered_; }
  pitched_data to_pitched_data() const;

  /// The extent of a copy, in bytes, rows and slices, with 1 for 0 along an axis that the array
  /// lacks. Throws if it leaves the array or splits a texel.
  sycl::range<3> fit(const sycl::id<3> &position, sycl::range<3> extent) const;

  /// The texels as an image of so many dimensions. Throws if they are not of the channel's size.
  sycl::detail::ImageRequest describe(const image_channel &channel, int dimensions) const;

  /// A new image over the same texels, for the caller to delete.
  template <int Dimensions> sycl::image<Dimensions> *create_image(const image_channel &channel) {
    const sycl::detail::ImageRequest request = describe(channel, Dimensions);
    sycl::range<Dimensions> size;
    for (int d = 0; d < Dimensions; ++d)
      size[d] = request.size[d];
    return new sycl::image<Dimensions>(texels_, request.order, request.type, size,
                                       {sycl::property::image::use_host_ptr()});
  }
  template <int Dimensions> sycl::image<Dimensions> *create_image() {
    return create_image<Dimensions>(channel_);
  }

private:
  image_matrix(const image_channel &channel, image_type type, int dimensions, sycl::range<3> size);

  template <int Dimensions> static std::size_t side(const sycl::range<Dimensions> &size, int axis) {
    return axis < Dimensions ? size[axis] : 1;
  }

  image_channel channel_;
  sycl::range<3> size_;
  int dimensions_;
  bool is_layered_;
  sycl::context context_;
  void *texels_ = nullptr;
};

using image_matrix_p = image_matrix *;

} // namespace scythe::compat
