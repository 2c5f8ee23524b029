#include "devicelib/images/formats.hpp"

namespace scythe::images {
namespace {

/// The intensity that each sRGB code stands for.
struct SrgbTable {
  float values[256] = {};

  consteval SrgbTable() {
    for (int code = 0; code < 256; ++code) {
      const double encoded = code / 255.0;
      const double base = (encoded + 0.055) / 1.055;
      const double square = base * base;
      // The power of 2.4 is the square times its fifth root, which Newton's method finds.
      double root = 1;
      for (int step = 0; step < 16; ++step)
        root = (4 * root + square / (root * root * root * root)) / 5;
      values[code] = static_cast<float>(encoded <= 0.04045 ? encoded / 12.92 : square * root);
    }
  }
};

constexpr SrgbTable srgb;

uint32_t nearest_srgb_code(float intensity) {
  uint32_t code = 0;
  for (uint32_t step = 128; step != 0; step /= 2)
    if (2 * intensity > srgb.values[code + step - 1] + srgb.values[code + step])
      code += step;
  return code;
}

/// Where a channel lies in its element.
struct Field {
  uint32_t shift;
  uint32_t mask;
};

Field field_of(ChannelType type, uint32_t channel) {
  if (!is_packed(type))
    return {0, ~0U >> (32 - 8 * element_bytes(type))};
  if (type == ChannelType::unorm565)
    return {channel == 0 ? 11 : (2 - channel) * 5, channel == 1 ? 63U : 31U};
  const uint32_t bits = type == ChannelType::unorm555 ? 5 : 10;
  return {(2 - channel) * bits, (1U << bits) - 1};
}

uint32_t channel_count(TexelFormat format) { return is_packed(format.type) ? 3 : format.channels; }

char *element_of(const ImageView &image, int x, int y, int z, uint32_t channel) {
  const ChannelType type = image.format.type;
  return row_of(image, y, z) + static_cast<uint64_t>(x) * image.format.bytes() +
         (is_packed(type) ? 0 : channel * element_bytes(type));
}

uint32_t load_element(const char *address, ChannelType type) {
  if (element_bytes(type) == 4)
    return load<uint32_t>(address);
  return element_bytes(type) == 2 ? extend(load<uint16_t>(address), type)
                                  : extend(load<uint8_t>(address), type);
}

void store_element(char *address, ChannelType type, uint32_t bits) {
  if (element_bytes(type) == 4)
    store(address, bits);
  else if (element_bytes(type) == 2)
    store(address, static_cast<uint16_t>(bits));
  else
    store(address, static_cast<uint8_t>(bits));
}

uint32_t tap_of(uint32_t element, ChannelType type, uint32_t channel) {
  if (type == ChannelType::float16)
    return decode(static_cast<uint16_t>(element), type);
  if (type == ChannelType::srgb8 && channel < 3)
    return bits_of(srgb.values[element]);
  if (type != ChannelType::srgb8 && !is_packed(type))
    return element;
  const auto [shift, mask] = field_of(type, channel);
  return bits_of(static_cast<float>(element >> shift & mask) / static_cast<float>(mask));
}

uint32_t encode(uint32_t word, ChannelType type, uint32_t channel) {
  if (type == ChannelType::float32)
    return word;
  if (type == ChannelType::float16)
    return __scythe_float_to_half(float_of(word));
  if (type == ChannelType::srgb8 && channel < 3)
    return nearest_srgb_code(float_of(word));
  const auto [shift, mask] = field_of(type, channel);
  const auto most = static_cast<int32_t>(is_signed(type) ? mask / 2 : mask);
  if (!is_integer(type))
    return to_fixed_point(float_of(word), is_signed(type) ? -1 : 0, most) << shift;
  return is_signed(type) ? limited<int32_t>(word, -most - 1, most) : lesser(word, mask);
}

} // namespace

SCYTHE_RARE Texel read_tap(const ImageView &image, int x, int y, int z) {
  Texel tap{};
  const ChannelType type = image.format.type;
  if (contains(image, x, y, z))
#pragma GCC unroll 1
    for (uint32_t channel = 0; channel < channel_count(image.format); ++channel)
      tap.words[channel] =
          tap_of(load_element(element_of(image, x, y, z, channel), type), type, channel);
  return tap;
}

Texel read_any(const ImageView &image, int x, int y, int z) {
  Texel value = read_tap(image, x, y, z);
  const ChannelType type = image.format.type;
  if (is_fixed_point(type))
#pragma GCC unroll 1
    for (uint32_t &word : value.words)
      word = element_bytes(type) == 1 ? decode(static_cast<uint8_t>(word), type)
                                      : decode(static_cast<uint16_t>(word), type);
  return value;
}

void write_any(const ImageView &image, int x, int y, int z, uint32_t red, uint32_t green,
               uint32_t blue, uint32_t alpha) {
  if (!contains(image, x, y, z))
    return;
  const uint32_t words[] = {red, green, blue, alpha};
  const ChannelType type = image.format.type;
  uint32_t element = 0;
#pragma GCC unroll 1
  for (uint32_t channel = 0; channel < channel_count(image.format); ++channel) {
    element = (is_packed(type) ? element : 0) | encode(words[channel], type, channel);
    store_element(element_of(image, x, y, z, channel), type, element);
  }
}

} // namespace scythe::images
