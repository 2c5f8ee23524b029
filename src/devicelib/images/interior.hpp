// Most samples lie well inside their image, where every addressing mode takes the same texels.
#pragma once

#include "devicelib/images/footprint.hpp"

namespace scythe::images {

/// Below this coordinate, a `float` holds 512ths of a texel.
inline constexpr uint32_t interior_end = 1U << 15;

/// In 256ths of a texel from the first one's centre. It is the position of `span_of` for a linear
/// filter wherever it `is_interior`.
inline int32_t interior_position(float x, int32_t size, bool is_normalised, int precision) {
  if (!is_normalised)
    return static_cast<int32_t>(limited<float>(x, 0, interior_end) * whole - (whole - 1) / 2.0F);
  const auto fixed = static_cast<int32_t>(limited<float>(x, 0, 1) * power_of_two(precision));
  return (scaled_to_fine_steps(fixed, size, precision) - (whole - 1)) >> 1;
}

/// Zero is left out, because a position just below it is rounded up.
inline bool is_interior(int32_t position, uint32_t size) {
  return (position > 0) & (position < static_cast<int32_t>(lesser(size, interior_end) - 1) * whole);
}

/// Whether all the texels of a linear filter are in the image. If so, `at` is the `footprint_of`
/// it.
inline bool find_interior(const ImageView &image, const Sampler &sampler, int dimensions,
                          const ImagePoint &point, uint32_t layer, Footprint &at) {
  bool is_inside = true;
  const auto along = [&](int axis, uint32_t size) {
    const int32_t position = interior_position(point.along[axis], size, sampler.is_normalised,
                                               precision_of(image, dimensions, axis));
    is_inside &= is_interior(position, size);
    return Span{position >> 8, (position >> 8) + 1, position & (whole - 1)};
  };
  at = footprint_by(along, image, dimensions, layer);
  return is_inside;
}

} // namespace scythe::images
