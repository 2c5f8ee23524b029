// Powers, as 2^(y log2 x). The logarithm is kept as a sum of two numbers, since y magnifies its
// error. Before the last rounding the error is so small that exact powers come out exactly.

#include "devicelib/cpu/real.hpp"

// The C library, or libmvec, takes the rare arguments.
extern "C" {
[[gnu::cold]] float powf(float, float);
[[gnu::cold]] double pow(double, double);
}

namespace scythe::cpu {
namespace {

template <typename Real> struct Series;

template <> struct Series<float> {
  static constexpr float ln2 = 0x1.62e430p-1F;
  /// 2 / ln(2), in two parts.
  static constexpr float log_head[] = {0x1.715476p+1F, 0x1.4ae0c0p-25F};
  /// (log2((1 + s) / (1 - s)) - s log_head) / s^3, in s^2, for |s| up to 0.1716.
  static constexpr float log_tail[] = {0x1.ec70d2p-1F, 0x1.274ca2p-1F, 0x1.b93e18p-2F};
  /// (2^r - 1 - r ln2) / r^2, for |r| up to 1 / 2.
  static constexpr float exp_tail[] = {0x1.ebfbdcp-3F, 0x1.c6af7ap-5F, 0x1.3b2dd4p-7F,
                                       0x1.5f0952p-10F, 0x1.4178b4p-13F};
};

template <> struct Series<double> {
  static constexpr double ln2 = 0x1.62e42fefa39efp-1;
  static constexpr double log_head[] = {0x1.71547652b82fep+1, 0x1.777d0ffda0d24p-55};
  static constexpr double log_tail[] = {
      0x1.ec709dc3a03fdp-1, 0x1.2776c50ef9e71p-1, 0x1.a61762a72f39bp-2, 0x1.484b143697121p-2,
      0x1.0c9a5e27e700ap-2, 0x1.c6a142e7b962ap-3, 0x1.878e1eacda990p-3, 0x1.8706b26196034p-3};
  static constexpr double exp_tail[] = {
      0x1.ebfbdff82c59cp-3,  0x1.c6b08d704a0cfp-5,  0x1.3b2ab6fba11e9p-7,  0x1.5d87fe78b4d5cp-10,
      0x1.4309130c0529fp-13, 0x1.ffcbfbf363265p-17, 0x1.62bfcdd149aaep-20, 0x1.b52618849a459p-24,
      0x1.e611bb2fab3b4p-28, 0x1.e7ff354fbdbf7p-32};
};

template <typename Real> constexpr Real root_of_half = Real(0x1.6a09e667f3bcdp-1);

/// `low` is about the error of `high`.
template <typename Real> struct Sum {
  Real high;
  Real low;
};

/// With m = (1 + s) / (1 - s), the series in s is short, and all but 1% of it is its first term.
template <typename Real> Sum<Real> precise_log2(Split<Real> x) {
  const auto &head = Series<Real>::log_head;
  const Real f = x.m - 1;
  const Real s = f / (x.m + 1);
  const Real tail = fma(s * s, polynomial(s * s, Series<Real>::log_tail), head[1]);
  const Real high = fma(s, tail, fma(s, head[0], x.n));
  const Real low = fma(s, tail, fma(s, head[0], x.n - high));
  // What the division left over adds itself, times head / (2 + 2s).
  const Real rest = fma(-s, f, fma(s, Real(-2), f));
  return {high, fma(rest, fma(fma(s, s, -s), head[0] / 2, head[0] / 2), low)};
}

/// 2^n value.
template <typename Real> struct Scaled {
  Real value;
  /// `rounder + n`.
  Real shifted;

  Real n() const { return shifted - rounder<Real>; }
  Real as_normal() const {
    return from_bits<Real>(bits_of(value) + (bits_of(shifted) << fraction_bits<Real>));
  }
};

template <typename Real> Scaled<Real> exp2_of_product(Real y, Sum<Real> log) {
  const Real shifted = fma(y, log.high, rounder<Real>);
  const Real r = fma(y, log.low, fma(y, log.high, rounder<Real> - shifted));
  const Real slope = fma(r, polynomial(r, Series<Real>::exp_tail), Series<Real>::ln2);
  return {fma(r, slope, Real(1)), shifted};
}

/// Overflows and underflows as the exact result does. Far out of range the value means nothing.
template <typename Real> Real as_any(Real value, Real n) {
  const Real limited = limit_exponent(n, Real(1));
  const auto [first, second] = factors_of_power(limited + scaling_rounder<Real>);
  return choose(limited == n, value, Real(1)) * first * second;
}

/// The error grows with y log2(m), which is at most n and y / 2. Only a `double` has the range for
/// it to near SYCL's bound.
template <typename Real> bool is_imprecise(Real y, Real n) {
  constexpr int range = exponent_bias<Real> + Limits<Real>::digits;
  return range > 256 && abs(y) > 512 && abs(n) > 256 && abs(n) <= range;
}

template <typename Real> bool is_positive_normal(Real x) {
  const Bits<Real> least = bits_of(Limits<Real>::min());
  return bits_of(x) - least <= bits_of(Limits<Real>::max()) - least;
}

template <typename Real> Real power(Real x, Real y, Real (*for_rare)(Real, Real)) {
  const Scaled<Real> size =
      exp2_of_product(y, precise_log2(split_normal(abs(x), root_of_half<Real>)));
  const bool is_in_range = abs(size.n()) < exponent_bias<float> - 1;
  if (is_in_range & is_positive_normal(x)) [[likely]]
    return size.as_normal();

  const bool is_plain = (x == 0 || is_positive_normal(abs(x))) && is_finite(y);
  if (!is_plain || is_imprecise(y, size.n())) [[unlikely]]
    return for_rare(x, y);
  const Real n = choose(x == 0 && y != 0, copysign(Limits<Real>::infinity(), -y), size.n());
  const Real any_size = as_any(size.value, n);
  const bool is_whole = trunc(y) == y;
  const bool is_odd = is_whole && trunc(y / 2) * 2 != y;
  return choose(x < 0 && !is_whole, Limits<Real>::quiet_NaN(),
                choose(is_odd, copysign(any_size, x), any_size));
}

float cube_root(float x) {
  constexpr float third = 1.0F / 3;
  Sum<float> log = precise_log2(split(abs(x), root_of_half<float>));
  log.low = fma(log.high, static_cast<float>(1 / (3.0 * third) - 1), log.low);
  return choose(is_finite(x) && x != 0, copysign(exp2_of_product(third, log).as_normal(), x), x);
}

} // namespace

SCYTHE_REPLACE(pow, (Real x, Real y), power(x, y, powf), power(x, y, pow))
SCYTHE_DEFINE(cbrt, (Real x), f32, cube_root(x))

} // namespace scythe::cpu
