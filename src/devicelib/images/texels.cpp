// Reading and writing single texels.

#include "devicelib/images/formats.hpp"

using namespace scythe::images;

namespace {

template <int Channels> uint32_t word_of(const Texel &value, int channel) {
  return channel < Channels ? value.words[channel] : 0;
}

} // namespace

template <int Channels>
void scythe::abi::read_texel(const ImageView &image, int x, int y, int z, Texel &value) noexcept {
  value = {};
  if (!is_plain<Channels>(image.format))
    value = call_rarely<read_any>(image, x, y, z);
  else if (contains(image, x, y, z))
    read_plain<Channels>(image, x, y, z, value);
}

template <int Channels>
void scythe::abi::write_texel(const ImageView &image, int x, int y, int z,
                              const Texel &value) noexcept {
  const ChannelType type = image.format.type;
  const bool is_word = Channels == 4 && type == ChannelType::unorm8;
  if (!is_plain<Channels>(image.format) || (element_bytes(type) != 4 && !is_word)) {
    call_rarely<write_any>(image, x, y, z, value.words[0], word_of<Channels>(value, 1),
                           word_of<Channels>(value, 2), word_of<Channels>(value, 3));
    return;
  }
  if (!contains(image, x, y, z))
    return;
  char *row = row_of(image, y, z);
  if (is_word) {
    uint32_t word = 0;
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
