// Reading and writing single texels.

#include "devicelib/images/formats.hpp"

using namespace scythe::images;

namespace {

template <int Channels> uint32_t word_of(const Texel &value, int channel) {
  return channel < Channels ? value.words[channel] : 0;
}

/// Takes images of `Channels` or fewer, since SYCL's own are always accessed as four.
template <int Channels>
bool read_quickly(const ImageView &image, int x, int y, int z, Texel &value) {
  if (is_plain<Channels>(image.format)) {
    if (contains(image, x, y, z))
      read_plain<Channels>(image, x, y, z, value);
    return true;
  }
  if constexpr (Channels > 1)
    return read_quickly<Channels / 2>(image, x, y, z, value);
  return false;
}

template <int Channels>
void write_plain(const ImageView &image, int x, int y, int z, const Texel &value) {
  char *row = row_of(image, y, z);
  if (image.format.type == ChannelType::unorm8) {
    using Word = std::conditional_t<Channels == 4, uint32_t,
                                    std::conditional_t<Channels == 2, uint16_t, uint8_t>>;
    Word word = 0;
#pragma GCC unroll 4
    for (int channel = 0; channel < Channels; ++channel)
      word |= static_cast<uint32_t>(to_fixed_point(float_of(value.words[channel]), 0, 255))
              << 8 * channel;
    store(row + sizeof word * x, word);
    return;
  }
#pragma GCC unroll 4
  for (int channel = 0; channel < Channels; ++channel)
    store(row + sizeof(uint32_t) * Channels * x + sizeof(uint32_t) * channel, value.words[channel]);
}

template <int Channels>
bool write_quickly(const ImageView &image, int x, int y, int z, const Texel &value) {
  const ChannelType type = image.format.type;
  if (is_plain<Channels>(image.format) &&
      (element_bytes(type) == 4 || type == ChannelType::unorm8)) {
    if (contains(image, x, y, z))
      write_plain<Channels>(image, x, y, z, value);
    return true;
  }
  if constexpr (Channels > 1)
    return write_quickly<Channels / 2>(image, x, y, z, value);
  return false;
}

} // namespace

template <int Channels>
void scythe::abi::read_texel(const ImageView &image, int x, int y, int z, Texel &value) noexcept {
  value = {};
  if (!read_quickly<Channels>(image, x, y, z, value))
    value = call_rarely<read_any>(image, x, y, z);
}

template <int Channels>
void scythe::abi::write_texel(const ImageView &image, int x, int y, int z,
                              const Texel &value) noexcept {
  if (!write_quickly<Channels>(image, x, y, z, value))
    call_rarely<write_any>(image, x, y, z, value.words[0], word_of<Channels>(value, 1),
                           word_of<Channels>(value, 2), word_of<Channels>(value, 3));
}

void scythe::abi::read_rare_texel(const ImageView &image, int x, int y, int z,
                                  Texel &value) noexcept {
  value = call_rarely<read_any>(image, x, y, z);
}

void scythe::abi::write_rare_texel(const ImageView &image, int x, int y, int z,
                                   const Texel &value) noexcept {
  call_rarely<write_any>(image, x, y, z, value.words[0], value.words[1], value.words[2],
                         value.words[3]);
}

#define SCYTHE_DEFINE(channels)                                                                    \
  template void scythe::abi::read_texel<channels>(const ImageView &, int, int, int,                \
                                                  Texel &) noexcept;                               \
  template void scythe::abi::write_texel<channels>(const ImageView &, int, int, int,               \
                                                   const Texel &) noexcept;
SCYTHE_FOR_CHANNELS(SCYTHE_DEFINE)
