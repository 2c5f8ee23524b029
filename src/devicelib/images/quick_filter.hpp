// The usual path of sampling. It gives the exact filter's results for fixed-point formats, and
// rounds floats as it goes.
#pragma once

#include "devicelib/images/exact_filter.hpp"
#include "devicelib/images/formats.hpp"

namespace scythe::images {

/// The lowest bit sends ties away from zero.
inline float nearest_half(float x) {
  const bool is_infinite = (bits_of(x) & ~sign_bit) == infinity_bits;
  return __scythe_half_to_float(__scythe_float_to_half(float_of(bits_of(x) | !is_infinite)));
}

/// Two neighbouring texels to add up.
struct Row {
  /// The row's start, in texels from the image's.
  int32_t start;
  float weights[2];
};

/// The fewest bytes that a gather reads.
inline constexpr int gathered_bytes = 4;

template <typename Element, int Channels> class RowReader {
public:
  RowReader(const ImageView &image, const Span &x)
      : texels_(static_cast<const char *>(image.texels)), x_(x),
        window_start_(lesser(lesser(x.first, x.second),
                             static_cast<int32_t>(image.width) - window_bytes / texel_bytes)),
        is_half_(image.format.type == ChannelType::float16) {}

  void add(const Row &row, float (&sums)[Channels]) const {
    uint32_t words[2][word_count];
    read(row.start, words[0], words[1]);
#pragma GCC unroll 4
    for (int channel = 0; channel < Channels; ++channel)
      sums[channel] = row.weights[1] * channel_of(words[1], channel) +
                      (row.weights[0] * channel_of(words[0], channel) + sums[channel]);
  }

private:
  static constexpr int texel_bytes = sizeof(Element) * Channels;
  static constexpr int word_count = (texel_bytes + 3) / 4;
  /// Small texels are read in one piece with their neighbour, which halves the gathers.
  static constexpr int window_bytes = texel_bytes < 4 ? gathered_bytes : 2 * texel_bytes;
  using Window = std::conditional_t<window_bytes == 4, uint32_t, uint64_t>;

  const char *address(int32_t texel) const { return texels_ + int64_t{texel} * texel_bytes; }

  Window window_at(int32_t texel) const {
    Window window;
    __builtin_memcpy(&window, __builtin_assume_aligned(address(texel), texel_bytes), sizeof window);
    return window;
  }

  uint32_t pick(Window window, int32_t x) const {
    if constexpr (texel_bytes == 4)
      return x == window_start_ ? static_cast<uint32_t>(window) : window >> 32;
    else
      return window >> ((x - window_start_) * 8 * texel_bytes & 31);
  }

  void read(int32_t start, uint32_t *first, uint32_t *second) const {
    if constexpr (texel_bytes > 4) {
#pragma GCC unroll 4
      for (int word = 0; word < word_count; ++word) {
        first[word] = load<uint32_t>(address(start + x_.first) + word * sizeof(uint32_t));
        second[word] = load<uint32_t>(address(start + x_.second) + word * sizeof(uint32_t));
      }
    } else {
      const Window window = window_at(start + window_start_);
      *first = pick(window, x_.first);
      *second = pick(window, x_.second);
      // Where a row repeats, the first texel is at its far end.
      constexpr int32_t reach = window_bytes / texel_bytes - 1;
      if (x_.first - window_start_ > reach) [[unlikely]]
        *first = texel_bytes == 4 ? load<uint32_t>(address(start + x_.first))
                                  : window_at(start + x_.first - reach) >> reach * 8 * texel_bytes;
    }
  }

  float channel_of(const uint32_t *words, int channel) const {
    const int bit = channel * 8 * static_cast<int>(sizeof(Element));
    const auto element = static_cast<Element>(words[bit / 32] >> bit % 32);
    if constexpr (sizeof(Element) == 4)
      return float_of(element);
    else
      return sizeof(Element) == 2 && is_half_ ? __scythe_half_to_float(element)
                                              : static_cast<float>(element);
  }

  const char *texels_;
  Span x_;
  int32_t window_start_;
  bool is_half_;
};

template <int Dimensions, int Channels> class QuickFilter {
public:
  QuickFilter(TexelFormat format, const Sampler &sampler)
      : sampler_(sampler), type_(format.type), is_plain_(is_plain<Channels>(format)) {}

  /// Whether it can sample this level. If it can, only `is_wide_enough` may fail for later ones.
  bool suits(const ImageView &image) const {
    const uint64_t bytes = greater(image.row_pitch * image.height, image.slice_pitch * image.depth);
    const bool is_small =
        greater(greater(image.width, image.height), image.depth) <= max_small_size &&
        bytes >> texel_shift() <= INT32_MAX;
    const bool is_float = type_ == ChannelType::float32 || type_ == ChannelType::float16;
    const bool is_unorm = type_ == ChannelType::unorm8 || type_ == ChannelType::unorm16;
    return is_plain_ && is_small && (!blends() || is_unorm || (is_float && !sampler_.is_exact));
  }

  bool is_wide_enough(const ImageView &image) const {
    return image.width >= greater(2, gathered_bytes >> texel_shift()) + 0U;
  }

  /// Takes in a level, with `total` of the weight.
  void add(const ImageView &level, const ImagePoint &point, uint32_t layer, int total) {
    // All levels have one format, so even a vector of different levels chooses its code once.
    ImageView image = level;
    image.format.type = type_;
    const Footprint at = footprint_of<int32_t>(image, sampler_, Dimensions, point, layer);
    if (!blends()) {
      read_plain<Channels>(image, at.x.first, at.y.first, at.z.first, nearest_);
#pragma GCC unroll 4
      for (int channel = 0; channel < Channels; ++channel)
        nearest_.words[channel] &= at.x.first_mask & at.y.first_mask & at.z.first_mask;
      return;
    }
    Row rows[row_count];
    plan_rows(image, at, total, rows);
    if (element_bytes(type_) == 4)
      add_rows<uint32_t>(image, at.x, rows);
    else if (element_bytes(type_) == 2)
      add_rows<uint16_t>(image, at.x, rows);
    else
      add_rows<uint8_t>(image, at.x, rows);
  }

  /// False if the taps may hold what only the exact filter treats rightly.
  bool finish(Texel &value) const {
    bool is_sound = true;
#pragma GCC unroll 4
    for (int channel = 0; channel < Channels; ++channel) {
      const float sum = sums_[channel];
      if (!blends()) {
        value.words[channel] = nearest_.words[channel];
      } else if (is_fixed_point(type_)) {
        const ChannelType type =
            type_ == ChannelType::unorm8 ? ChannelType::unorm8 : ChannelType::unorm16;
        value.words[channel] = bits_of(fixed_point_result(static_cast<int32_t>(sum * whole), type));
      } else {
        is_sound &= is_ordinary(sum);
        value.words[channel] = bits_of(type_ == ChannelType::float16 ? nearest_half(sum) : sum);
      }
    }
    return is_sound;
  }

private:
  static constexpr int row_count = 1 << (Dimensions - 1);

  bool blends() const { return filters(sampler_, type_); }
  uint32_t texel_shift() const { return element_bytes(type_) / 2 + Channels / 2; }

  /// Finite, and far enough from the subnormal numbers, which the texture units flush.
  static bool is_ordinary(float sum) {
    const uint32_t size = bits_of(sum) & ~sign_bit;
    return size < infinity_bits && size - 1 >= bits_of(0x1p-96F);
  }

  void plan_rows(const ImageView &image, const Footprint &at, int total, Row *rows) const {
    const auto row_step = static_cast<int32_t>(image.row_pitch >> texel_shift());
    const auto slice_step = static_cast<int32_t>(image.slice_pitch >> texel_shift());
    const int front = Dimensions == 3 ? share(total, whole - at.z.fraction) : total;
#pragma GCC unroll 4
    for (int row = 0; row < row_count; ++row) {
      const bool is_lower = row % 2 != 0;
      const bool is_back = row / 2 != 0;
      const Weights weights =
          weights_of(is_back ? total - front : front, at.x.fraction, at.y.fraction);
      const int32_t mask = (is_lower ? at.y.second_mask : at.y.first_mask) &
                           (is_back ? at.z.second_mask : at.z.first_mask);
      rows[row] = {(is_lower ? at.y.second : at.y.first) * row_step +
                       (is_back ? at.z.second : at.z.first) * slice_step,
                   {static_cast<float>(weights.of[row % 2][0] & mask & at.x.first_mask) / whole,
                    static_cast<float>(weights.of[row % 2][1] & mask & at.x.second_mask) / whole}};
    }
  }

  template <typename Element>
  void add_rows(const ImageView &image, const Span &x, const Row *rows) {
    const RowReader<Element, Channels> reader(image, x);
    // Wide texels take so much code that a loop is better.
    if constexpr (Channels == 1) {
#pragma GCC unroll 4
      for (int row = 0; row < row_count; ++row)
        reader.add(rows[row], sums_);
    } else {
#pragma GCC unroll 1
      for (int row = 0; row < row_count; ++row)
        reader.add(rows[row], sums_);
    }
  }

  Sampler sampler_;
  ChannelType type_;
  bool is_plain_;
  float sums_[Channels] = {};
  Texel nearest_{};
};

/// Samples one level, unless that takes the exact filter.
template <int Dimensions, int Channels>
bool sample_quickly(const ImageView &image, const Sampler &sampler, const ImagePoint &point,
                    uint32_t layer, Texel &value) {
  QuickFilter<Dimensions, Channels> filter(image.format, sampler);
  if (!filter.suits(image) || !filter.is_wide_enough(image))
    return false;
  filter.add(image, point, layer, whole);
  return filter.finish(value);
}

} // namespace scythe::images
