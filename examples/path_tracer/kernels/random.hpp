// Random numbers without state, so that a picture does not depend on the order of the work.
//
// The samples of a pixel are points of Sobol's sequence, which cover the unit square more evenly
// than chance would. Each use scrambles them afresh, by the method of Burley's "Practical
// Hash-based Owen Scrambling".
#pragma once

#include "../shared/data.hpp"

namespace tracer {

inline std::uint32_t hash(std::uint32_t x) {
  x = (x ^ x >> 16) * 0x7feb352dU;
  x = (x ^ x >> 15) * 0x846ca68bU;
  return x ^ x >> 16;
}

/// Flips each bit or not, according to the bits below it, and then reverses them all.
inline std::uint32_t scramble(std::uint32_t x, std::uint32_t seed) {
  x += seed;
  for (const std::uint32_t even : {0x6c50b47cU, 0xb82f1e52U, 0xc7afe638U, 0x8d22f6e6U})
    x ^= x * even;
  return __builtin_bitreverse32(x);
}

/// Multiplies by Pascal's triangle, modulo 2.
inline std::uint32_t second_dimension(std::uint32_t x) {
  x ^= x >> 1 & 0x55555555U;
  x ^= x >> 2 & 0x33333333U;
  x ^= x >> 4 & 0x0f0f0f0fU;
  x ^= x >> 8 & 0x00ff00ffU;
  return x ^ x >> 16;
}

inline float fraction(std::uint32_t bits) { return static_cast<int>(bits >> 8) * 0x1p-24F; }

enum class Use { pixel, lens, light, direction, survival, count };

inline Vec2 random_pair(const Path &path, Use use, int bounce = 0) {
  const std::uint32_t seed =
      hash(path.pixel_seed + bounce * static_cast<int>(Use::count) + static_cast<int>(use));
  const std::uint32_t index = scramble(__builtin_bitreverse32(path.sample), seed);
  return {fraction(scramble(index, hash(seed + 1))),
          fraction(scramble(second_dimension(index), hash(seed + 2)))};
}

/// A point of a circle.
inline Vec2 around(float turns, float radius) {
  return {radius * std::cos(2 * pi * turns), radius * std::sin(2 * pi * turns)};
}

} // namespace tracer
