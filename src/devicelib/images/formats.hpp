// Between stored channels and their values.
#pragma once

#include "devicelib/images/support.hpp"

namespace scythe::images {

inline bool is_signed(ChannelType type) {
  return type <= ChannelType::snorm16 || (type >= ChannelType::int8 && type <= ChannelType::int32);
}

/// `unorm8`, `unorm16`, `snorm8` and `snorm16`, which are filtered as integers.
inline bool is_fixed_point(ChannelType type) { return type <= ChannelType::unorm16; }

/// Whether each channel is an element that needs no table.
inline bool is_plain(ChannelType type) { return !is_packed(type) && type != ChannelType::srgb8; }

template <int Channels> bool is_plain(TexelFormat format) {
  return format.channels == Channels && is_plain(format.type);
}

inline bool contains(const ImageView &image, uint32_t x, uint32_t y, uint32_t z) {
  return x < image.width && y < image.height && z < image.depth;
}

inline char *row_of(const ImageView &image, uint32_t y, uint32_t z) {
  return static_cast<char *>(image.texels) + (y * image.row_pitch + z * image.slice_pitch);
}

template <typename Element> int32_t extend(Element stored, ChannelType type) {
  return is_signed(type) ? int32_t{static_cast<std::make_signed_t<Element>>(stored)}
                         : static_cast<int32_t>(stored);
}

/// The value of an element of a plain format, as a word of a `Texel`.
template <typename Element> uint32_t decode(Element stored, ChannelType type) {
  if constexpr (sizeof(Element) == 4) {
    return stored;
  } else {
    if (sizeof(Element) == 2 && type == ChannelType::float16)
      return bits_of(__scythe_half_to_float(stored));
    const int32_t number = extend(stored, type);
    if (is_integer(type))
      return number;
    const int one = static_cast<Element>(-1) >> (is_signed(type) ? 1 : 0);
    return bits_of(greater(static_cast<float>(number) / static_cast<float>(one), -1.0F));
  }
}

template <typename Element, int Channels>
void read_elements(const char *row, uint32_t x, ChannelType type, Texel &value) {
  const char *texel = row + uint64_t{x} * (sizeof(Element) * Channels);
  if constexpr (sizeof(Element) < 4 && sizeof(Element) * Channels >= 4) {
    // Whole words can be gathered.
    constexpr int per_word = 4 / sizeof(Element);
#pragma GCC unroll 4
    for (int channel = 0; channel < Channels; ++channel) {
      const auto word = load<uint32_t>(texel + sizeof(uint32_t) * (channel / per_word));
      value.words[channel] =
          decode(static_cast<Element>(word >> channel % per_word * 8 * sizeof(Element)), type);
    }
  } else {
#pragma GCC unroll 4
    for (int channel = 0; channel < Channels; ++channel)
      value.words[channel] = decode(load<Element>(texel + channel * sizeof(Element)), type);
  }
}

/// Reads a texel that lies inside an image whose format `is_plain`.
template <int Channels>
void read_plain(const ImageView &image, uint32_t x, uint32_t y, uint32_t z, Texel &value) {
  const char *row = row_of(image, y, z);
  const ChannelType type = image.format.type;
  if (element_bytes(type) == 4)
    read_elements<uint32_t, Channels>(row, x, type, value);
  else if (element_bytes(type) == 2)
    read_elements<uint16_t, Channels>(row, x, type, value);
  else
    read_elements<uint8_t, Channels>(row, x, type, value);
}

/// The integer nearest to `x` times `one`, once `x` is within [`low`, 1]. NaN gives zero.
inline int32_t to_fixed_point(float x, float low, int one) {
  return static_cast<int32_t>(
      __builtin_rintf(limited(without_nan_or_subnormal(x), low, 1.0F) * static_cast<float>(one)));
}

// These take any format, and any place.

/// As `read_texel`, but fixed-point channels stay integers: what a filter adds up.
Texel read_tap(const ImageView &image, int x, int y, int z);
Texel read_any(const ImageView &image, int x, int y, int z);
void write_any(const ImageView &image, int x, int y, int z, uint32_t red, uint32_t green,
               uint32_t blue, uint32_t alpha);

} // namespace scythe::images
