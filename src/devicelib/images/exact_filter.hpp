// The texture units' arithmetic, bit for bit, for every format and size.
#pragma once

#include "devicelib/images/footprint.hpp"

namespace scythe::images {

struct Tap {
  /// From `read_tap`.
  Texel value;
  int weight;
  /// Whether an infinity or a NaN in it counts, which it may even at a weight of zero.
  bool is_live;
};

/// Adds up the taps of up to two slices in each of two levels.
class ExactFilter {
public:
  explicit ExactFilter(TexelFormat format) : format_(format) {}

  /// `group` is twice the level, 0 or 1, plus the slice, 0 or 1.
  void add(int group, const Tap (&taps)[4]);
  Texel result() const;

private:
  static constexpr int no_exponent = -1000;

  /// A slice's taps share an exponent, as in a block of fixed-point numbers.
  struct Group {
    int64_t sum = 0;
    int exponent = no_exponent;
  };

  struct Channel {
    Group groups[4];
    /// The sum of the live taps that are not finite.
    float unbounded = 0;
    bool is_all_negative_zero = true;
  };

  int mantissa_bits() const { return format_.type == ChannelType::float16 ? 11 : 24; }
  void add_floats(Channel &channel, Group &group, const Tap (&taps)[4], int index) const;
  uint32_t float_result(const Channel &channel) const;
  uint32_t rounded(int64_t sum, int unit) const;

  TexelFormat format_;
  Channel channels_[4];
};

/// `x` / 65535, rightly rounded for each integer up to that, with or without fusing.
inline float from_unorm16(float x) { return x * 0x1p-16F + x * 0x1.0001p-32F; }

/// What the filter makes of `sum`, the weighted sum of the integers that `type` stores.
inline float fixed_point_result(int32_t sum, ChannelType type) {
  if (type == ChannelType::unorm8 || type == ChannelType::unorm16)
    return from_unorm16(static_cast<float>(share(sum, type == ChannelType::unorm8 ? 257 : 1)));
  const int32_t wide =
      type == ChannelType::snorm16 ? share(sum, 1) : sum + (((sum >> 4) + (sum >> 12) + 4) >> 3);
  return static_cast<float>(greater(wide, -32767)) / 32767;
}

/// `levels` starts at level zero, and `level` is an `allowed_level`.
Texel sample_exactly(const ImageView *levels, const Sampler &sampler, int dimensions,
                     const ImagePoint &point, uint32_t layer, int level);

} // namespace scythe::images
