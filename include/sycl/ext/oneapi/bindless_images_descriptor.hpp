// The size and format of an image.
#pragma once

#include <sycl/exception.hpp>
#include <sycl/image_enums.hpp>
#include <sycl/range.hpp>

#include <cstddef>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

enum class image_type : unsigned { standard, mipmap, array, cubemap, gather };

/// The first element of a range is the width, unlike that of a kernel's range. A dimension that the
/// image lacks has the size 0.
struct SCYTHE_API image_descriptor {
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t depth = 0;
  unsigned num_channels = 4;
  image_channel_type channel_type = image_channel_type::fp32;
  image_type type = image_type::standard;
  unsigned num_levels = 1;
  unsigned array_size = 1;

  image_descriptor() = default;

  // A template could not deduce the dimensions from braces.
#define SCYTHE_CONSTRUCTOR(D)                                                                      \
  image_descriptor(range<D> size, unsigned channels, image_channel_type format,                    \
                   image_type kind = image_type::standard, unsigned levels = 1,                    \
                   unsigned layers = 1)                                                            \
      : width(size[0]), height(side(size, 1)), depth(side(size, 2)), num_channels(channels),       \
        channel_type(format), type(kind), num_levels(levels), array_size(layers) {                 \
    verify();                                                                                      \
  }
  SCYTHE_CONSTRUCTOR(1)
  SCYTHE_CONSTRUCTOR(2)
  SCYTHE_CONSTRUCTOR(3)
#undef SCYTHE_CONSTRUCTOR

  image_descriptor get_mip_level_desc(unsigned level) const;

  /// Throws `errc::invalid` unless the extension allows these fields together. Scythe's functions
  /// also take what CUDA allows: one level, one layer, and layers with levels.
  void verify() const;

private:
  template <int D> static std::size_t side(const range<D> &size, int axis) {
    return axis < D ? size[axis] : 0;
  }
};

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
