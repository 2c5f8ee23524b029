#include "devicelib/images/exact_filter.hpp"

#include "devicelib/images/formats.hpp"

namespace scythe::images {
namespace {

constexpr int least_half_exponent = -13;

/// As `frexp` gives it.
int exponent_of(uint32_t bits) { return static_cast<int>(bits >> 23 & 0xff) - 126; }

bool is_finite(uint32_t bits) { return (bits & infinity_bits) != infinity_bits; }
bool is_normal(uint32_t bits) { return (bits & infinity_bits) != 0 && is_finite(bits); }

/// Groups are aligned in steps of four bits.
int aligned(int exponent) { return ((exponent + 2) & ~3) + 1; }

int64_t shifted_down(int64_t x, int bits) { return x >> lesser(bits, 63); }

Tap tap_at(const ImageView &image, const Footprint &at, const Weights<int> &weights, int dx, int dy,
           int dz) {
  const bool is_live = (dx == 0 || at.x.fraction != 0) && (dy == 0 || at.y.fraction != 0);
  return {is_live ? read_tap(image, at.x.index(dx), at.y.index(dy), at.z.index(dz)) : Texel{},
          weights.of[dy][dx], is_live};
}

} // namespace

SCYTHE_RARE void ExactFilter::add(int group, const Tap (&taps)[4]) {
#pragma GCC unroll 1
  for (int index = 0; index < format_.channels; ++index) {
    Channel &channel = channels_[index];
    if (!is_fixed_point(format_.type))
      add_floats(channel, channel.groups[group], taps, index);
    else
      for (const Tap &tap : taps)
        channel.groups[0].sum += int64_t{tap.weight} * static_cast<int32_t>(tap.value.words[index]);
  }
}

void ExactFilter::add_floats(Channel &channel, Group &group, const Tap (&taps)[4],
                             int index) const {
#pragma GCC unroll 1
  for (const Tap &tap : taps) {
    const uint32_t bits = tap.value.words[index];
    if (!tap.is_live)
      continue;
    if (!is_finite(bits))
      channel.unbounded += float_of(bits);
    channel.is_all_negative_zero &= (bits & (sign_bit | infinity_bits)) == sign_bit;
    if (tap.weight > 0 && is_normal(bits))
      group.exponent = greater(group.exponent, exponent_of(bits));
  }
  if (format_.type == ChannelType::float16 && group.exponent != no_exponent)
    group.exponent = greater(group.exponent, least_half_exponent);

#pragma GCC unroll 1
  for (const Tap &tap : taps) {
    const uint32_t bits = tap.value.words[index];
    if (tap.weight == 0 || !is_normal(bits))
      continue;
    // The largest tap has four bits more than its format, and the others are cut to match.
    const int64_t size = shifted_down(((bits & 0x7f'ffff) | 0x80'0000) << 4,
                                      group.exponent - exponent_of(bits) + 24 - mantissa_bits());
    group.sum += tap.weight * (bits & sign_bit ? -size : size);
  }
}

/// `sum` times 2^`unit` in the image's format, with ties away from zero, and no subnormal `float`.
uint32_t ExactFilter::rounded(int64_t sum, int unit) const {
  const uint32_t sign = sum < 0 ? sign_bit : 0;
  auto size = static_cast<uint64_t>(sum < 0 ? -sum : sum);
  int exponent = 64 - __builtin_clzll(size) + unit;
  if (format_.type == ChannelType::float16)
    exponent = greater(exponent, least_half_exponent);
  if (const int dropped = exponent - mantissa_bits() - unit; dropped > 0) {
    size = ((size >> (dropped - 1)) + 1) >> 1;
    unit += dropped;
  }
  const uint32_t bits = bits_of(static_cast<float>(static_cast<uint32_t>(size)));
  if (size == 0 || exponent_of(bits) + unit < -125)
    return sign;
  return sign | lesser(bits + (static_cast<uint32_t>(unit) << 23), infinity_bits);
}

uint32_t ExactFilter::float_result(const Channel &channel) const {
  if (!is_finite(bits_of(channel.unbounded)))
    return bits_of(channel.unbounded);
  const Group *groups = channel.groups;
  const auto cut = [&](int group, int exponent) {
    return shifted_down(groups[group].sum * 8, exponent - groups[group].exponent);
  };
  const int first = aligned(greater(groups[0].exponent, groups[1].exponent));
  const int all = greater(first, aligned(greater(groups[2].exponent, groups[3].exponent)));
  const int64_t sum =
      shifted_down(cut(0, first) + cut(1, first), all - first) + cut(2, all) + cut(3, all);
  if (sum == 0)
    return channel.is_all_negative_zero ? sign_bit : 0;
  return rounded(sum, all - mantissa_bits() - 15);
}

SCYTHE_RARE Texel ExactFilter::result() const {
  Texel value{};
#pragma GCC unroll 1
  for (int index = 0; index < format_.channels; ++index) {
    const Channel &channel = channels_[index];
    value.words[index] =
        is_fixed_point(format_.type)
            ? bits_of(fixed_point_result(static_cast<int32_t>(channel.groups[0].sum), format_.type))
            : float_result(channel);
  }
  return value;
}

SCYTHE_RARE Texel sample_exactly(const ImageView *levels, const Sampler &sampler, int dimensions,
                                 const ImagePoint &point, uint32_t layer, int level) {
  ExactFilter filter(levels->format);
  const int fraction = level % whole;
#pragma GCC unroll 1
  for (int step = 0; step < (fraction == 0 ? 1 : 2); ++step) {
    const ImageView &image = levels[level / whole + step];
    const Footprint at = footprint_of<int64_t>(image, sampler, dimensions, point, layer);
    if (!filters(sampler))
      return read_any(image, at.x.index(0), at.y.index(0), at.z.index(0));

    const int total = step == 0 ? whole - fraction : fraction;
    const int front = share(total, whole - at.z.fraction);
#pragma GCC unroll 1
    for (int slice = 0; slice < 2; ++slice) {
      const int part = slice == 0 ? front : total - front;
      if (part == 0)
        continue;
      const Weights weights = weights_of(part, at.x.fraction, at.y.fraction);
      Tap taps[4];
#pragma GCC unroll 1
      for (int corner = 0; corner < 4; ++corner)
        taps[corner] = tap_at(image, at, weights, corner % 2, corner / 2, slice);
      filter.add(2 * step + slice, taps);
    }
  }
  return filter.result();
}

} // namespace scythe::images
