// Sampling at a point, and gathering around one.

#include "devicelib/images/levels.hpp"

#include <cstddef>

using namespace scythe::images;

namespace {

/// All that matters of a sampler within one level.
using SamplerModes = uint64_t;
static_assert(offsetof(Sampler, min_level) == sizeof(SamplerModes));

Texel sample_view_exactly(const ImageView &image, SamplerModes modes, int dimensions, float x,
                          float y, float z, uint32_t layer) {
  Sampler sampler;
  __builtin_memcpy(static_cast<void *>(&sampler), &modes, sizeof modes);
  return sample_exactly(&image, sampler, dimensions, {x, y, z}, layer, 0);
}

/// A gathered channel passes through the filter alone, with all of the weight.
uint32_t gathered(uint32_t tap, ChannelType type) {
  if (is_fixed_point(type))
    return bits_of(fixed_point_result(static_cast<int32_t>(tap) * whole, type));
  return is_integer(type) || (tap & infinity_bits) != 0 ? tap : tap & sign_bit;
}

template <typename Int>
Footprint gathered_footprint(const ImageDescription &image, const ImagePoint &point) {
  const ImageView &view = image.levels[0];
  const auto along = [&](int axis, uint32_t size) {
    // Unlike a filter, it limits each texel to the edge rather than the coordinate.
    const bool is_edge = image.sampler.addressing[axis] == Addressing::edge;
    const Span span = span_of<Int>(point.along[axis], size,
                                   is_edge ? Addressing::border : image.sampler.addressing[axis],
                                   image.sampler.is_normalised, true, precision_of(view, 2, axis));
    return is_edge ? Span{span.first, span.second} : span;
  };
  return {along(0, view.width), along(1, view.height), {}};
}

/// The index of a gather's `corner` along an axis, or -1 for the border.
int32_t gathered_x(const Footprint &at, int corner) { return at.x.index((corner + 1) / 2 % 2); }
int32_t gathered_y(const Footprint &at, int corner) { return at.y.index(1 - corner / 2); }

SCYTHE_RARE Texel gather_any(const ImageDescription *image, float x, float y, uint32_t channel) {
  const ImageView &view = image->levels[0];
  const Footprint at = gathered_footprint<int64_t>(*image, {x, y, 0});
  Texel value;
#pragma GCC unroll 1
  for (int corner = 0; corner < 4; ++corner)
    value.words[corner] =
        gathered(read_tap(view, gathered_x(at, corner), gathered_y(at, corner), 0).words[channel],
                 view.format.type);
  return value;
}

} // namespace

SCYTHE_RARE Texel scythe::images::sample_level_exactly(const ImageDescription *image,
                                                       int dimensions, float x, float y, float z,
                                                       uint32_t layer, int level) {
  return sample_exactly(image->levels, image->sampler, dimensions, {x, y, z}, layer,
                        allowed_level(*image, level));
}

template <int Dimensions, int Channels>
void scythe::abi::sample_view(const ImageView &image, const Sampler &sampler, float x, float y,
                              float z, uint32_t layer, Texel &value) noexcept {
  const Sampler effective = effective_sampler(sampler, image.format.type);
  const Shortcuts shortcuts = shortcuts_for(image, effective);
  const ImagePoint point{x, y, z};
  value = {};
  // SYCL's own images are read as four channels, however many they have.
  if (sample_quickly<Dimensions, Channels>(image, effective, shortcuts, point, layer, value) ||
      (Channels == 4 &&
       (sample_quickly<Dimensions, 1>(image, effective, shortcuts, point, layer, value) ||
        sample_quickly<Dimensions, 2>(image, effective, shortcuts, point, layer, value))))
    return;
  SamplerModes modes;
  __builtin_memcpy(&modes, &effective, sizeof modes);
  value = call_rarely<sample_view_exactly>(image, modes, Dimensions, x, y, z, layer);
}

template <int Dimensions, int Channels>
SCYTHE_ENTRY void scythe::abi::sample_top(const ImageDescription &image, const ImagePoint &point,
                                          uint32_t layer, Texel &value) noexcept {
  if (!sample_quickly<Dimensions, Channels>(image.levels[0], image.sampler, image.shortcuts, point,
                                            layer, value))
    value = sample_level_exactly(&image, Dimensions, point.along[0], point.along[1], point.along[2],
                                 layer, 0);
}

template <int Dimensions, int Channels>
SCYTHE_ENTRY void scythe::abi::sample_level(const ImageDescription &image, const ImagePoint &point,
                                            uint32_t layer, float level, Texel &value) noexcept {
  sample_levels<Dimensions, Channels>(image, point, layer, to_fine_level(level), value);
}

SCYTHE_ENTRY void scythe::abi::gather_texels(const ImageDescription &image, const ImagePoint &point,
                                             uint32_t channel, Texel &value) noexcept {
  const ImageView &view = image.levels[0];
  const auto [type, channels] = view.format;
  const bool has_words = element_bytes(type) == 4 && !is_packed(type);
  const bool has_bytes = type == ChannelType::unorm8 || type == ChannelType::uint8;
  if (!(has_words || has_bytes) || channel >= channels ||
      greater(view.width, view.height) > max_small_size) {
    value = gather_any(&image, point.along[0], point.along[1], lesser(channel, 3U));
    return;
  }
  const Footprint at = gathered_footprint<int32_t>(image, point);
#pragma GCC unroll 1
  for (int corner = 0; corner < 4; ++corner) {
    const int32_t x = gathered_x(at, corner);
    const int32_t y = gathered_y(at, corner);
    uint32_t tap = 0;
    if ((x | y) >= 0) {
      const uint64_t element = x * channels + channel;
      tap = has_words ? load<uint32_t>(row_of(view, y, 0) + element * sizeof(uint32_t))
                      : load<uint8_t>(row_of(view, y, 0) + element);
    }
    value.words[corner] = gathered(tap, type);
  }
}

#define SCYTHE_DEFINE(dimensions, channels)                                                        \
  template void scythe::abi::sample_view<dimensions, channels>(                                    \
      const ImageView &, const Sampler &, float, float, float, uint32_t, Texel &) noexcept;        \
  template void scythe::abi::sample_top<dimensions, channels>(                                     \
      const ImageDescription &, const ImagePoint &, uint32_t, Texel &) noexcept;                   \
  template void scythe::abi::sample_level<dimensions, channels>(                                   \
      const ImageDescription &, const ImagePoint &, uint32_t, float, Texel &) noexcept;
SCYTHE_FOR_SHAPES(SCYTHE_DEFINE)
