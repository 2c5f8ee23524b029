// The software sampler returns what NVIDIA's texture units do; docs/images.md has the rules. It is
// compiled for every device, so it uses neither `double` nor the C library.
//
// Each entry has two paths. The usual one is inlined into the kernel and vectorised with it. All
// else is rare: plain scalar code, of which a module has one copy.
#pragma once

#include <scythe/abi/builtins.hpp>
#include <scythe/abi/sampling.hpp>

#include <type_traits>

#define SCYTHE_RARE [[gnu::cold, gnu::noinline]]

/// An entry joins its caller in the headers, which takes no pointers. That is the function which a
/// kernel that samples in many places calls out of line.
#define SCYTHE_ENTRY [[gnu::always_inline]]

/// Define each form of an entry, as `X(channels)` and `X(dimensions, channels)`.
#define SCYTHE_FOR_CHANNELS(X) X(1) X(2) X(4)
#define SCYTHE_FOR_SHAPES(X) X(1, 1) X(1, 2) X(1, 4) X(2, 1) X(2, 2) X(2, 4) X(3, 1) X(3, 2) X(3, 4)

namespace scythe::images {

using namespace abi;
using std::int32_t, std::int64_t, std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t;

// The standard library's take references, which costs every kernel time to compile.
template <typename T> T lesser(T a, T b) { return a < b ? a : b; }
template <typename T> T greater(T a, T b) { return a > b ? a : b; }
/// NaN becomes `low`.
template <typename T> T limited(T x, T low, T high) { return lesser(greater(x, low), high); }

inline uint32_t bits_of(float x) { return __builtin_bit_cast(uint32_t, x); }
inline float float_of(uint32_t bits) { return __builtin_bit_cast(float, bits); }

inline constexpr uint32_t sign_bit = 0x8000'0000;
inline constexpr uint32_t infinity_bits = 0x7f80'0000;

inline float power_of_two(int exponent) { return float_of((exponent + 127) << 23); }

/// What the texture units make of any coordinate or level.
inline float without_nan_or_subnormal(float x) { return __builtin_fabsf(x) >= 0x1p-126F ? x : 0; }

/// Weights, fractions of a texel and fractions of a level all have eight bits.
inline constexpr int whole = 256;

/// The part of `weight` that goes with `fraction`.
inline int share(int weight, int fraction) { return (weight * fraction + whole / 2) >> 8; }
/// The same, with the fraction from 0 to 1. Every step is exact.
inline float share(float weight, float fraction) {
  return __builtin_floorf(weight * fraction + 0.5F);
}

template <typename T> T load(const char *address) {
  using Aliasing [[gnu::may_alias]] = T;
  return *reinterpret_cast<const Aliasing *>(address);
}

template <typename T> void store(char *address, T value) {
  using Aliasing [[gnu::may_alias]] = T;
  *reinterpret_cast<Aliasing *>(address) = value;
}

template <auto Function, typename... Arguments>
SCYTHE_RARE auto call_with_parts(void *texels, uint64_t row_pitch, uint64_t slice_pitch,
                                 uint32_t width, uint32_t height, uint32_t depth, ChannelType type,
                                 uint8_t channels, Arguments... arguments) {
  return Function({texels, row_pitch, slice_pitch, width, height, depth, {type, channels}},
                  arguments...);
}

/// Calls `Function` out of line. The view goes as scalars: if its address escaped, each lane would
/// need a copy in memory, and the usual path would no longer know that all have the same image.
template <auto Function, typename... Arguments>
auto call_rarely(const ImageView &image, Arguments... arguments) {
  return call_with_parts<Function>(image.texels, image.row_pitch, image.slice_pitch, image.width,
                                   image.height, image.depth, image.format.type,
                                   image.format.channels, arguments...);
}

} // namespace scythe::images
