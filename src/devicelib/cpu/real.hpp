// What the CPU's maths functions share: the formats of `float` and `double`, and small steps that
// vectorise.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace scythe::cpu {

template <typename Real>
using Bits = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
template <typename Real> using Limits = std::numeric_limits<Real>;
template <typename Real> constexpr int fraction_bits = Limits<Real>::digits - 1;
template <typename Real> constexpr int exponent_bias = Limits<Real>::max_exponent - 1;

template <typename Real> Bits<Real> bits_of(Real x) { return std::bit_cast<Bits<Real>>(x); }
template <typename Real> Real from_bits(Bits<Real> bits) { return std::bit_cast<Real>(bits); }

template <typename Real> Real fma(Real a, Real b, Real c) {
  return __builtin_elementwise_fma(a, b, c);
}

template <typename Real> Real abs(Real x) { return __builtin_elementwise_abs(x); }
template <typename Real> Real trunc(Real x) { return __builtin_elementwise_trunc(x); }

template <typename Real> Real copysign(Real x, Real sign) {
  return __builtin_elementwise_copysign(x, sign);
}

template <typename Real> bool is_finite(Real x) { return abs(x) < Limits<Real>::infinity(); }

/// Both values are computed before the choice, which therefore never becomes a branch.
template <typename T> T choose(bool first, T a, T b) { return first ? a : b; }

/// Takes the terms in pairs, which halves the chain of operations that wait for each other.
template <typename Real, int Count> Real polynomial(Real x, const Real (&terms)[Count]) {
  const auto pair = [&](int index) { return fma(terms[index + 1], x, terms[index]); };
  constexpr int last = (Count - 1) / 2 * 2;
  Real sum = Count % 2 == 0 ? pair(last) : terms[last];
#pragma unroll
  for (int index = last - 2; index >= 0; index -= 2)
    sum = fma(sum, x * x, pair(index));
  return sum;
}

/// Adding this to a small number rounds it to an integer, which then stands in the lowest bits.
template <typename Real> constexpr Real rounder = Real(Bits<Real>{3} << (fraction_bits<Real> - 1));

/// Negates `x` if n is odd, given `rounder + n`.
template <typename Real> Real negated_if_odd(Real x, Real shifted) {
  return from_bits<Real>(bits_of(x) ^ (bits_of(shifted) << (8 * sizeof(Real) - 1)));
}

/// A `rounder` that also adds the biases of two exponents.
template <typename Real> constexpr Real scaling_rounder = rounder<Real> + 2 * exponent_bias<Real>;

template <typename Real> struct Factors {
  Real first;
  Real second;
};

/// 2^n, from `scaling_rounder + n`. Scaling in two steps overflows and underflows as the exact
/// result does.
template <typename Real> Factors<Real> factors_of_power(Real shifted) {
  const Bits<Real> half = bits_of(shifted) / 2;
  return {from_bits<Real>(half << fraction_bits<Real>),
          from_bits<Real>((bits_of(shifted) - half) << fraction_bits<Real>)};
}

/// Brings `x / unit` within the range of `factors_of_power`, and keeps a NaN. A product that
/// underflows to zero takes a slow path in the processor, so the factors of such a power are zero.
template <typename Real> Real limit_exponent(Real x, Real unit) {
  const Real limit = 2 * exponent_bias<Real> * unit;
  const bool vanishes = x < -(exponent_bias<Real> + fraction_bits<Real> + 1) * unit;
  return choose(vanishes, -limit, choose(x > limit, limit, x));
}

/// 2^n m.
template <typename Real> struct Split {
  Real n;
  Real m;
};

/// For a positive normal `x`. `m` is from `least`, which is from 1/2 to 1, up to twice that.
template <typename Real> Split<Real> split_normal(Real x, Real least) {
  constexpr int fraction = fraction_bits<Real>;
  if constexpr (sizeof(Real) == 4) {
    const std::int32_t n = static_cast<std::int32_t>(bits_of(x) - bits_of(least)) >> fraction;
    return {Real(n), from_bits<Real>(bits_of(x) - (n << fraction))};
  } else {
    // AVX2 neither converts 64-bit integers nor shifts their signs.
    const Bits<Real> moved = bits_of(x) + (bits_of(Real(1)) - bits_of(least));
    return {from_bits<Real>(bits_of(rounder<Real>) | (moved >> fraction)) -
                (rounder<Real> + exponent_bias<Real>),
            from_bits<Real>(moved % (Bits<Real>{1} << fraction) + bits_of(least))};
  }
}

/// For any positive and finite `x`.
template <typename Real> Split<Real> split(Real x, Real least) {
  const bool is_tiny = x < Limits<Real>::min();
  const auto [n, m] =
      split_normal(choose(is_tiny, x * Real(Bits<Real>{1} << fraction_bits<Real>), x), least);
  return {n - choose<Real>(is_tiny, fraction_bits<Real>, 0), m};
}

namespace f32 {
using Real = float;
} // namespace f32
namespace f64 {
using Real = double;
} // namespace f64

} // namespace scythe::cpu

// Each stands for the function of the C library that it is named after.
#define SCYTHE_DEFINE(name, parameters, type, value)                                               \
  namespace type {                                                                                 \
  Real scythe_##name parameters __asm__("scythe." #name "." #type);                                \
  [[gnu::flatten]] Real scythe_##name parameters { return value; }                                 \
  }
#define SCYTHE_REPLACE(name, parameters, in_float, in_double)                                      \
  SCYTHE_DEFINE(name, parameters, f32, in_float) SCYTHE_DEFINE(name, parameters, f64, in_double)
