// The usual path of sampling. It gives the exact filter's results for fixed-point formats, and
// rounds floats as it goes.
#pragma once

#include "devicelib/images/exact_filter.hpp"
#include "devicelib/images/formats.hpp"
#include "devicelib/images/interior.hpp"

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
  /// `window_start` is the first of the texels that are read in one piece.
  RowReader(const ImageView &image, const Span &x, int32_t window_start)
      : texels_(static_cast<const char *>(image.texels)), x_(x), window_start_(window_start),
        is_half_(image.format.type == ChannelType::float16) {}

  RowReader(const ImageView &image, const Span &x)
      : RowReader(
            image, x,
            lesser(lesser(x.first, x.second), static_cast<int32_t>(image.width) - window_texels)) {}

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
  static constexpr int window_texels = texel_bytes < 4 ? gathered_bytes / texel_bytes : 2;

  const char *address(int32_t texel) const { return texels_ + int64_t{texel} * texel_bytes; }

  uint32_t word_at(int32_t texel, int index = 0) const {
    uint32_t word;
    const char *start = address(texel) + index * sizeof word;
    __builtin_memcpy(&word, __builtin_assume_aligned(start, texel_bytes < 4 ? texel_bytes : 4),
                     sizeof word);
    return word;
  }

  void read(int32_t start, uint32_t *first, uint32_t *second) const {
    if constexpr (texel_bytes > 4) {
#pragma GCC unroll 4
      for (int word = 0; word < word_count; ++word) {
        first[word] = word_at(start + x_.first, word);
        second[word] = word_at(start + x_.second, word);
      }
    } else {
      const uint32_t low = word_at(start + window_start_);
      const uint32_t high = texel_bytes == 4 ? word_at(start + window_start_, 1) : 0;
      const auto pick = [&](int32_t x) {
        return texel_bytes == 4 ? (x == window_start_ ? low : high)
                                : low >> ((x - window_start_) * 8 * texel_bytes & 31);
      };
      *first = pick(x_.first);
      *second = pick(x_.second);
      // Where a row repeats, the first texel is at its far end.
      constexpr int before = gathered_bytes / texel_bytes - 1;
      if (x_.first - window_start_ >= window_texels) [[unlikely]]
        *first = word_at(start + x_.first - before) >> before * 8 * texel_bytes;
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

inline bool is_wide_enough(const ImageView &image, Shortcuts shortcuts) {
  return image.width >= (shortcuts.texel_shift == 0 ? gathered_bytes : 2U);
}

/// `image` is the largest level.
inline Shortcuts shortcuts_for(const ImageView &image, const Sampler &sampler) {
  const auto [type, channels] = image.format;
  Shortcuts shortcuts{.texel_shift = static_cast<uint8_t>(element_bytes(type) / 2 + channels / 2)};
  const uint64_t bytes = greater(image.row_pitch * image.height, image.slice_pitch * image.depth);
  const bool is_small =
      greater(greater(image.width, image.height), image.depth) <= max_small_size &&
      bytes >> shortcuts.texel_shift <= INT32_MAX;
  const bool is_float = type == ChannelType::float32 || type == ChannelType::float16;
  const bool is_unorm = type == ChannelType::unorm8 || type == ChannelType::unorm16;
  if (is_plain(type) && is_small &&
      (!filters(sampler) || is_unorm || (is_float && !sampler.is_exact)))
    shortcuts.level_channels = channels;
  shortcuts.top_channels = is_wide_enough(image, shortcuts) ? shortcuts.level_channels : 0;
  return shortcuts;
}

template <int Dimensions, int Channels> class QuickFilter {
public:
  QuickFilter(ChannelType type, const Sampler &sampler, Shortcuts shortcuts)
      : sampler_(sampler), type_(type), texel_shift_(shortcuts.texel_shift) {}

  /// Takes in a level, with `total` of the weight.
  void add(const ImageView &level, const ImagePoint &point, uint32_t layer, int total) {
    // All levels have one format, so even a vector of different levels chooses its code once.
    ImageView image = level;
    image.format.type = type_;
    const Footprint at = footprint_of<int32_t>(image, sampler_, Dimensions, point, layer);
    if (!filters(sampler_)) {
      read_plain<Channels>(image, at.x.first, at.y.first, at.z.first, nearest_);
#pragma GCC unroll 4
      for (int channel = 0; channel < Channels; ++channel)
        nearest_.words[channel] &= at.x.first_mask & at.y.first_mask & at.z.first_mask;
      return;
    }
    Row rows[row_count];
    plan_rows(image, at, static_cast<float>(total), rows);
    if (type_ == ChannelType::float32)
      add_rows<uint32_t>({image, at.x}, rows);
    else if (type_ == ChannelType::unorm8)
      add_rows<uint8_t>({image, at.x}, rows);
    else
      add_rows<uint16_t>({image, at.x}, rows);
  }

  /// Takes in the only level, whose texels have four bytes, at a place from `find_interior`.
  void add_interior(const ImageView &image, const Footprint &at) {
    using Element = std::conditional_t<Channels == 1, uint32_t,
                                       std::conditional_t<Channels == 2, uint16_t, uint8_t>>;
    Row rows[row_count];
    plan_rows(image, at, whole, rows);
    add_rows<Element, /*Unrolls=*/true>({image, at.x, at.x.first}, rows);
  }

  /// False if the taps may hold what only the exact filter treats rightly.
  bool finish(Texel &value) const {
    if (!filters(sampler_)) {
      value = nearest_;
      return true;
    }
    if (is_fixed_point(type_)) {
      const float scale = (type_ == ChannelType::unorm8 ? 257.0F : 1.0F) / whole;
      convert(value, [=](float sum) { return from_unorm16(share(sum, scale)); });
      return true;
    }
    if (type_ == ChannelType::float16)
      convert(value, [](float sum) { return nearest_half(sum / whole); });
    else
      convert(value, [](float sum) { return sum / whole; });
    return are_ordinary();
  }

private:
  static constexpr int row_count = 1 << (Dimensions - 1);

  struct Sums {
    /// Adding to a negative zero changes nothing, so the compiler drops the first addition.
    Sums() {
#pragma GCC unroll 4
      for (float &sum : of)
        sum = -0.0F;
    }

    float of[Channels];
  };

  template <typename Result> void convert(Texel &value, Result result) const {
#pragma GCC unroll 4
    for (int channel = 0; channel < Channels; ++channel)
      value.words[channel] = bits_of(result(sums_.of[channel]));
  }

  /// Finite, and zero or far from the subnormal numbers, which the texture units flush.
  bool are_ordinary() const {
    uint32_t most = 0;
    uint32_t least = ~0U;
#pragma GCC unroll 4
    for (const float sum : sums_.of) {
      most = greater(most, bits_of(sum) & ~sign_bit);
      least = lesser(least, (bits_of(sum) & ~sign_bit) - 1);
    }
    return most < infinity_bits && least >= bits_of(0x1p-88F);
  }

  /// The processor does not look ahead across rows or slices. The next work-items mostly read just
  /// below in an image, and a ray goes on through a volume in either direction.
  void prefetch_around(const ImageView &image, int32_t texel) const {
    const auto prefetch = [&](uint64_t distance) {
      const uint64_t start = reinterpret_cast<uintptr_t>(image.texels) + distance;
      // As an integer, since it may be outside the image.
      __builtin_prefetch(reinterpret_cast<void *>(start + (uint64_t{1} * texel << texel_shift_)));
    };
    if constexpr (Dimensions == 2) {
      prefetch(4 * image.row_pitch);
    } else {
      prefetch(3 * image.slice_pitch);
      prefetch(-4 * image.slice_pitch);
    }
  }

  void plan_rows(const ImageView &image, const Footprint &at, float total, Row *rows) const {
    const auto row_step = static_cast<int32_t>(image.row_pitch >> texel_shift_);
    const auto slice_step = static_cast<int32_t>(image.slice_pitch >> texel_shift_);
    const auto fraction = [](const Span &span) {
      return static_cast<float>(span.fraction) / whole;
    };
    const float front = Dimensions == 3 ? share(total, 1 - fraction(at.z)) : total;
#pragma GCC unroll 4
    for (int row = 0; row < row_count; ++row) {
      const bool is_lower = row % 2 != 0;
      const bool is_back = row / 2 != 0;
      const Weights weights =
          weights_of(is_back ? total - front : front, fraction(at.x), fraction(at.y));
      const int32_t mask = (is_lower ? at.y.second_mask : at.y.first_mask) &
                           (is_back ? at.z.second_mask : at.z.first_mask);
      rows[row] = {(is_lower ? at.y.second : at.y.first) * row_step +
                       (is_back ? at.z.second : at.z.first) * slice_step,
                   {float_of(bits_of(weights.of[row % 2][0]) & mask & at.x.first_mask),
                    float_of(bits_of(weights.of[row % 2][1]) & mask & at.x.second_mask)}};
    }
    if constexpr (Dimensions > 1)
      prefetch_around(image, rows[row_count - 1].start + at.x.first);
  }

  /// Wide texels take so much code that a loop is better.
  template <typename Element, bool Unrolls = Channels == 1>
  void add_rows(const RowReader<Element, Channels> &reader, const Row *rows) {
    // A sum for each level keeps the rounding errors small.
    Sums level;
    if constexpr (Unrolls) {
#pragma GCC unroll 4
      for (int row = 0; row < row_count; ++row)
        reader.add(rows[row], level.of);
    } else {
#pragma GCC unroll 1
      for (int row = 0; row < row_count; ++row)
        reader.add(rows[row], level.of);
    }
#pragma GCC unroll 4
    for (int channel = 0; channel < Channels; ++channel)
      sums_.of[channel] += level.of[channel];
  }

  Sampler sampler_;
  ChannelType type_;
  uint8_t texel_shift_;
  Sums sums_;
  Texel nearest_{};
};

/// Samples one level, unless that takes the exact filter.
template <int Dimensions, int Channels>
bool sample_quickly(const ImageView &image, const Sampler &sampler, Shortcuts shortcuts,
                    const ImagePoint &point, uint32_t layer, Texel &value) {
  if (shortcuts.top_channels != Channels)
    return false;
  // Wider texels take longer to gather than to find, so only these repay a second copy of the code.
  constexpr Shortcuts for_words{.texel_shift = 2};
  if (Footprint at; shortcuts.texel_shift == for_words.texel_shift && sampler.blends_texels &&
                    find_interior(image, sampler, Dimensions, point, layer, at)) {
    const ChannelType type = Channels == 1   ? ChannelType::float32
                             : Channels == 4 ? ChannelType::unorm8
                                             : image.format.type;
    QuickFilter<Dimensions, Channels> filter(type, {.blends_texels = true}, for_words);
    filter.add_interior(image, at);
    return filter.finish(value);
  }
  QuickFilter<Dimensions, Channels> filter(image.format.type, sampler, shortcuts);
  filter.add(image, point, layer, whole);
  return filter.finish(value);
}

} // namespace scythe::images
