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

/// `fixed` has `precision` fractional bits. The product is made in two parts, to fit 32 bits.
template <typename Int> Int scaled_to_fine_steps(int32_t fixed, Int size, int precision) {
  const int shift = precision - 9;
  return (fixed >> shift) * size + ((fixed & ((1 << shift) - 1)) * size >> shift);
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
  return scaled_to_fine_steps(fixed, size, precision);
}

/// `Int` is `int64_t` unless `size` is small.
template <typename Int>
Span span_of(float x, Int size, Addressing addressing, bool is_normalised, bool is_linear,
             int precision) {
  const int32_t fraction_mask = is_linear ? whole - 1 : 0;
  const Int last = size - 1;
  const Int position =
      (to_fine_steps(x, size, addressing, is_normalised, precision) - fraction_mask) >> 1;
  const auto span = [=](Int first, Int second, Int at) {
    return Span{static_cast<int32_t>(first), static_cast<int32_t>(second),
                static_cast<int32_t>(at & fraction_mask)};
  };
  if (addressing == Addressing::edge) {
    const Int inside = limited<Int>(position, 0, last * whole);
    return span(inside >> 8, lesser((inside >> 8) + 1, last), inside);
  }

  const Int first = position >> 8;
  const Int second = first + 1;
  const auto clamped = [=](Int index) { return limited<Int>(index, 0, last); };
  if (addressing == Addressing::repeat)
    return span(first < 0 ? last : first, second > last ? 0 : second, position);
  if (addressing == Addressing::mirror)
    return span(clamped(lesser(first, size + last - first)),
                clamped(lesser(second, size + last - second)), position);
  Span result = span(clamped(first), clamped(second), position);
  result.first_mask = result.first == first ? -1 : 0;
  result.second_mask = result.second == second ? -1 : 0;
  return result;
}

/// Without the settings that have no effect. All else here takes a sampler that has been through
/// this.
inline Sampler effective_sampler(Sampler sampler, ChannelType type) {
#pragma GCC unroll 3
  for (Addressing &mode : sampler.addressing)
    mode = sampler.is_normalised || mode == Addressing::border ? mode : Addressing::edge;
  sampler.blends_texels &= !is_integer(type);
  sampler.blends_levels &= !is_integer(type);
  return sampler;
}

/// Without a third dimension, the z span is the layer.
struct Footprint {
  Span x, y, z;
};

/// `along` gives the span for an axis and its size.
template <typename Along>
Footprint footprint_by(Along along, const ImageView &image, int dimensions, uint32_t layer) {
  const auto slice = static_cast<int32_t>(lesser(layer, image.depth - 1));
  return {along(0, image.width), dimensions > 1 ? along(1, image.height) : Span{},
          dimensions > 2 ? along(2, image.depth) : Span{slice, slice}};
}

template <typename Int>
Footprint footprint_of(const ImageView &image, const Sampler &sampler, int dimensions,
                       const ImagePoint &point, uint32_t layer) {
  const auto along = [&](int axis, uint32_t size) {
    return span_of<Int>(point.along[axis], size, sampler.addressing[axis], sampler.is_normalised,
                        sampler.blends_texels, precision_of(image, dimensions, axis));
  };
  return footprint_by(along, image, dimensions, layer);
}

/// Of the four texels of one slice, by y and then x.
template <typename T> struct Weights {
  T of[2][2];
};

/// There is no chain of interpolations: `total` is split into integers, by x and then by y.
template <typename T> Weights<T> weights_of(T total, T x_fraction, T y_fraction) {
  const T right = share(total, x_fraction);
  const T left = total - right;
  const T top_left = share(left, (std::is_integral_v<T> ? whole : 1) - y_fraction);
  const T bottom_right = share(right, y_fraction);
  return {{{top_left, right - bottom_right}, {left - top_left, bottom_right}}};
}

/// Whether texels pass through the filter, which changes some even at a weight of one.
inline bool filters(const Sampler &sampler) {
  return sampler.blends_texels || sampler.blends_levels;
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
  return sampler.blends_levels ? level : (level + whole / 2) & -whole;
}

} // namespace scythe::images
