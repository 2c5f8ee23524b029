// Which texels and levels a sample takes, and with what weights.
#pragma once

#include "devicelib/images/support.hpp"

namespace scythe::images {

/// The two texels around a coordinate. Both indices are inside the image.
struct Span {
  int32_t first = 0;
  int32_t second = 0;
  /// How much of the weight goes to the second.
  int32_t fraction = 0;
  /// All ones, or zero for a texel that is really the border.
  int32_t first_mask = -1;
  int32_t second_mask = -1;

  /// Of the first texel or the second, with -1 for the border.
  int32_t index(int side) const { return side == 0 ? first | ~first_mask : second | ~second_mask; }
};

/// Spans of an axis up to this size can be worked out in 32 bits.
inline constexpr uint32_t max_small_size = 1U << 17;

/// The number of fractional bits that a normalised coordinate keeps.
inline int precision_of(const ImageView &image, int dimensions, int axis) {
  const uint32_t side = axis == 2 ? 0 : greater(image.width, image.height);
  if (side > 65536)
    return 23;
  return side > 8192 || (dimensions == 3 && image.depth > 4096) ? 22 : 21;
}

/// A coordinate in 512ths of a texel, rounded down. A repeating one is within its first period.
template <typename Int>
Int to_fine_steps(float x, Int size, Addressing addressing, bool is_normalised, int precision) {
  x = without_nan_or_subnormal(x);
  if (!is_normalised)
    return static_cast<Int>(
        __builtin_floorf(limited(x, -2.0F, static_cast<float>(2 * size + 2)) * 512));

  int32_t period_mask = -1;
  if (addressing >= Addressing::repeat) {
    x = __builtin_fabsf(x) < 0x1p24F ? x - 2 * __builtin_truncf(x / 2) : 0;
    period_mask = ((addressing == Addressing::mirror ? 2 : 1) << precision) - 1;
  } else {
    x = limited(x, -2.0F, 2.0F);
  }
  const int32_t fixed =
      static_cast<int32_t>(__builtin_floorf(x * power_of_two(precision))) & period_mask;
  // In two parts, because the whole product needs more than 32 bits.
  const int shift = precision - 9;
  return (fixed >> shift) * size + ((fixed & ((1 << shift) - 1)) * size >> shift);
}

/// `Int` is `int64_t` unless `size` is small.
template <typename Int>
Span span_of(float x, Int size, Addressing addressing, bool is_normalised, bool is_linear,
             int precision) {
  const Int fine = to_fine_steps(x, size, addressing, is_normalised, precision);
  const Int position = (fine - (is_linear ? whole - 1 : 0)) >> 1;
  Int first = position >> 8;
  Int second = first + 1;
  Span span{.fraction = static_cast<int32_t>(position) & (is_linear ? whole - 1 : 0)};

  const Int last = size - 1;
  const auto is_inside = [=](Int index) {
    return static_cast<std::make_unsigned_t<Int>>(index) <
           static_cast<std::make_unsigned_t<Int>>(size);
  };
  if (addressing == Addressing::border) {
    span.first_mask = is_inside(first) ? -1 : 0;
    span.second_mask = is_inside(second) ? -1 : 0;
  } else if (addressing == Addressing::edge || !is_normalised) {
    span.fraction = is_inside(first) && is_inside(second) ? span.fraction : 0;
  } else if (addressing == Addressing::repeat) {
    first = first < 0 ? last : first;
    second = second > last ? 0 : second;
  } else {
    first = lesser(first, size + last - first);
    second = lesser(second, size + last - second);
  }
  span.first = static_cast<int32_t>(limited<Int>(first, 0, last));
  span.second = static_cast<int32_t>(limited<Int>(second, 0, last));
  return span;
}

/// Without a third dimension, the z span is the layer.
struct Footprint {
  Span x, y, z;
};

template <typename Int>
Footprint footprint_of(const ImageView &image, const Sampler &sampler, int dimensions,
                       const ImagePoint &point, uint32_t layer) {
  const auto along = [&](int axis, uint32_t size) {
    return span_of<Int>(point.along[axis], size, sampler.addressing[axis], sampler.is_normalised,
                        sampler.blends_texels && !is_integer(image.format.type),
                        precision_of(image, dimensions, axis));
  };
  const auto slice = static_cast<int32_t>(lesser(layer, image.depth - 1));
  return {along(0, image.width), dimensions > 1 ? along(1, image.height) : Span{},
          dimensions > 2 ? along(2, image.depth) : Span{slice, slice}};
}

/// Of the four texels of one slice, by y and then x.
struct Weights {
  int32_t of[2][2];
};

/// There is no chain of interpolations: `total` is split into integers, by x and then by y.
inline Weights weights_of(int total, int x_fraction, int y_fraction) {
  const int right = share(total, x_fraction);
  const int left = total - right;
  const int top_left = share(left, whole - y_fraction);
  const int bottom_right = share(right, y_fraction);
  return {{{top_left, right - bottom_right}, {left - top_left, bottom_right}}};
}

/// Whether texels pass through the filter, which changes some even at a weight of one.
inline bool filters(const Sampler &sampler, ChannelType type) {
  return (sampler.blends_texels || sampler.blends_levels) && !is_integer(type);
}

/// In 256ths, as are all levels from here on.
inline int to_fine_level(float level) {
  return static_cast<int>(limited<float>(level, 0, max_image_levels) * whole);
}

/// The level that the sampler takes when asked for `level`. A fraction blends it with the next.
inline int allowed_level(const ImageDescription &image, int level) {
  const Sampler &sampler = image.sampler;
  level =
      greater(lesser(level, to_fine_level(sampler.max_level)), to_fine_level(sampler.min_level));
  level = lesser(level, static_cast<int>(image.level_count - 1) * whole);
  const bool blends = sampler.blends_levels && !is_integer(image.levels[0].format.type);
  return blends ? level : (level + whole / 2) & -whole;
}

} // namespace scythe::images
