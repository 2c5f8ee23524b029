// The most used maths functions, written without branches or tables so that they vectorise with
// the kernel that they are inlined into. A call to libmvec would spill every vector register.
// The polynomials are minimax or Chebyshev fits. The accuracy tests hold them to SYCL's bounds.

#include "devicelib/cpu/real.hpp"

namespace scythe::cpu {
namespace {

template <typename Real> struct Format;

template <> struct Format<float> {
  static constexpr float ln2[] = {0x1.62e430p-1F, -0x1.05c610p-29F};
  static constexpr float log10_2[] = {0x1.344136p-2F, -0x1.ec10c0p-27F};
  static constexpr float pi[] = {0x1.921fb6p+1F, -0x1.777a5cp-24F, -0x1.ee59dap-49F};
  /// Three parts of pi reduce an angle precisely up to here.
  static constexpr float reduction_limit = 0x1p17F;
  /// (e^r - 1 - r) / r^2, for |r| up to ln(2) / 2.
  static constexpr float exp_tail[] = {0x1.fffffcp-2F, 0x1.555492p-3F, 0x1.5558e6p-5F,
                                       0x1.12393ep-7F, 0x1.6a2826p-10F};
  /// (sin(r) - r) / r^3, in r^2, for |r| up to pi / 2.
  static constexpr float sin_tail[] = {-0x1.55554ap-3F, 0x1.110e98p-7F, -0x1.9f63dep-13F,
                                       0x1.5d0668p-19F};
  /// (ln(1 + f) - f) / f^2, for |f| up to 1 / 3.
  static constexpr float log_tail[] = {-0x1.000000p-1F, 0x1.55552cp-2F,  -0x1.ffffb6p-3F,
                                       0x1.99bf86p-3F,  -0x1.557832p-3F, 0x1.1fdcf0p-3F,
                                       -0x1.f75896p-4F, 0x1.1990bcp-3F,  -0x1.fcd036p-4F};
};

template <> struct Format<double> {
  static constexpr double ln2[] = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
  static constexpr double log10_2[] = {0x1.34413509f79ffp-2, -0x1.9dc1da994fd21p-59};
  static constexpr double pi[] = {0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53,
                                  -0x1.f1976b7ed8fbcp-109};
  static constexpr double reduction_limit = 0x1p23;
  static constexpr double exp_tail[] = {
      0x1.0000000000001p-1,  0x1.5555555555556p-3,  0x1.5555555553d37p-5,  0x1.11111111109a6p-7,
      0x1.6c16c1789d1d7p-10, 0x1.a01a01a7cebcdp-13, 0x1.a019b8ca26fcfp-16, 0x1.71de0d85293b8p-19,
      0x1.2891d4ffbb0f9p-22, 0x1.af390ba7e6f47p-26};
  static constexpr double sin_tail[] = {
      -0x1.5555555555555p-3,  0x1.11111111110c9p-7,  -0x1.a01a01a014e5cp-13, 0x1.71de3a52a71eap-19,
      -0x1.ae6454d7571c3p-26, 0x1.6123cdbb14207p-33, -0x1.ae43b1870be9ap-41, 0x1.88373874777f4p-49};
  /// (2 atanh(s) - 2 s) / s^3, in s^2, for |s| up to 1 / 5.
  static constexpr double atanh_tail[] = {
      0x1.5555555555554p-1, 0x1.999999999ad5ap-2, 0x1.24924922dcce8p-2, 0x1.c71c73d5a65c9p-3,
      0x1.745c70b0d21b8p-3, 0x1.3b317b4119b12p-3, 0x1.0e0c11c7e1c5bp-3, 0x1.19f4ffc398ca0p-3};
};

template <typename Real> constexpr Real log2_e = Real(0x1.71547652b82fep+0);
template <typename Real> constexpr Real inverse_pi = Real(0x1.45f306dc9c883p-2);

/// 2^n e^r, from `scaling_rounder + n`.
template <typename Real> Real scaled_exp(Real shifted, Real r) {
  const auto [first, second] = factors_of_power(shifted);
  return fma(fma(r * r, polynomial(r, Format<Real>::exp_tail), r), first, first) * second;
}

template <typename Real> Real exp(Real x) {
  const auto &ln2 = Format<Real>::ln2;
  x = limit_exponent(x, ln2[0]);
  const Real shifted = fma(x, log2_e<Real>, scaling_rounder<Real>);
  const Real n = shifted - scaling_rounder<Real>;
  return scaled_exp(shifted, fma(-n, ln2[1], fma(-n, ln2[0], x)));
}

template <typename Real> Real exp2(Real x) {
  x = limit_exponent(x, Real(1));
  const Real shifted = x + scaling_rounder<Real>;
  return scaled_exp(shifted, (x - (shifted - scaling_rounder<Real>)) * Format<Real>::ln2[0]);
}

/// libmvec's can be out by more than the 3 units that SYCL allows.
template <typename Real> Real exp10(Real x) {
  const auto &log10_2 = Format<Real>::log10_2;
  x = limit_exponent(x, log10_2[0]);
  const Real shifted = fma(x, 1 / log10_2[0], scaling_rounder<Real>);
  const Real n = shifted - scaling_rounder<Real>;
  return scaled_exp(shifted,
                    fma(-n, log10_2[1], fma(-n, log10_2[0], x)) * Real(0x1.26bb1bbb55516p+1));
}

float log_near_one(float f) { return fma(f * f, polynomial(f, Format<float>::log_tail), f); }

double log_near_one(double f) {
  const double s = f / (2 + f);
  return fma(s, fma(s * s, polynomial(s * s, Format<double>::atanh_tail), -f), f);
}

/// `n`, or the logarithm of an `x` that is not positive and finite.
template <typename Real> Real unless_unusual(Real n, Real x) {
  n = choose(x >= Limits<Real>::infinity(), x, n);
  n = choose(x == 0, -Limits<Real>::infinity(), n);
  return from_bits<Real>(bits_of(n) | -Bits<Real>{!(x >= 0)});
}

template <typename Real> Real log(Real x) {
  const auto &ln2 = Format<Real>::ln2;
  const auto [n, m] = split(x, Real(2) / 3);
  return fma(unless_unusual(n, x), ln2[0], fma(n, ln2[1], log_near_one(m - 1)));
}

template <typename Real> Real log2(Real x) {
  const auto [n, m] = split(x, Real(2) / 3);
  return fma(log_near_one(m - 1), log2_e<Real>, unless_unusual(n, x));
}

float tanh(float x) {
  // (tanh(x) - x) / x^3, in x^2, for |x| up to 5 / 8.
  static constexpr float tail[] = {-0x1.555552p-2F, 0x1.110e1cp-3F, -0x1.b9258ap-5F, 0x1.58048ep-6F,
                                   -0x1.8f8de4p-8F};
  const float size = abs(x);
  const float near = fma(size * size * size, polynomial(size * size, tail), size);
  return copysign(choose(size < 0.625F, near, 1 - 2 / (exp(2 * size) + 1)), x);
}

/// For |r| up to pi / 2. Rounding could take it past 1, whose `asin` is a NaN.
template <typename Real> Real small_sin(Real r) {
  Real value = fma(r * r * r, polynomial(r * r, Format<Real>::sin_tail), r);
  value = choose<Real>(value > 1, 1, value);
  return choose<Real>(value < -1, -1, value);
}

/// sin(x - n pi), negated if the lowest bit of `parity` is set.
template <typename Real> Real reduced_sin(Real x, Real n, Real parity) {
  const auto &pi = Format<Real>::pi;
  return negated_if_odd(small_sin(fma(-n, pi[2], fma(-n, pi[1], fma(-n, pi[0], x)))), parity);
}

/// The error grows with the angle, but stays below that of rounding the angle itself.
float rough_sin(float x, float half_turns_ahead) {
  const auto &pi = Format<float>::pi;
  const float shifted = fma(x, inverse_pi<float>, half_turns_ahead) + rounder<float>;
  const float n = shifted - rounder<float> - half_turns_ahead;
  return negated_if_odd(small_sin(fma(-n, pi[1], fma(-n, pi[0], x))), shifted);
}

/// A result that would be a denormal is zero.
float rough_exp2(float x) {
  // (2^r - 1) / r, for r from 0 to 1.
  static constexpr float tail[] = {0x1.62e4bap-1F, 0x1.ebdb56p-3F, 0x1.c91cf4p-5F, 0x1.27780ep-7F,
                                   0x1.e9760ap-10F};
  constexpr float bias = exponent_bias<float>;
  x = choose(x > bias + 1, bias + 1, x);
  x = choose(x < -bias, -bias, x);
  const float n = __builtin_elementwise_floor(x);
  const float power =
      from_bits<float>(bits_of(n + (rounder<float> + bias)) << fraction_bits<float>);
  return fma(x - n, polynomial(x - n, tail), 1.0F) * power;
}

/// A denormal counts as about 2^-127.
float rough_log2(float x) {
  // log2(1 + f) / f, for |f| up to 1 / 3.
  static constexpr float tail[] = {0x1.715472p+0F,  -0x1.715458p-1F, 0x1.ec823ap-2F,
                                   -0x1.71714ap-2F, 0x1.246f88p-2F,  -0x1.e5275ep-3F,
                                   0x1.f99418p-3F,  -0x1.c60120p-3F};
  const auto [n, m] = split_normal(x, 2.0F / 3);
  return fma(m - 1, polynomial(m - 1, tail), unless_unusual(n, x));
}

/// Stirling's series at |x| + 5, in `double`, which leaves the factorials exact.
float gamma(float x) {
  constexpr double pi = Format<double>::pi[0];
  constexpr double log_root_of_two_pi = 0x1.d67f1c864beb5p-1;
  static constexpr double series[] = {1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680};
  // Beyond 64 either way, the result is as infinite or as zero as it is there.
  const double z = choose(abs(x) > 64, 64.0F, abs(x));
  const double w = z + 5;
  const double inverse = 1 / w;
  const double rest = fma(inverse, polynomial(inverse * inverse, series), log_root_of_two_pi - w);
  const double above = exp(fma(w - 0.5, log(w), rest));
  const double steps = (z + 1) * (z + 2) * ((z + 3) * (z + 4));
  if (!(x < 0))
    return copysign(static_cast<float>(above / (z * steps)), x);
  const double shifted = x + rounder<double>;
  const double sine = negated_if_odd(small_sin((x - (shifted - rounder<double>)) * pi), shifted);
  return choose(trunc(x) == x, Limits<float>::quiet_NaN(),
                static_cast<float>(pi * steps / (sine * above)));
}

template <typename Real> bool is_huge(Real x) { return abs(x) > Format<Real>::reduction_limit; }

} // namespace

// The C library takes the rare arguments. Under these names LLVM does not compute them in advance.
extern "C" {
[[gnu::cold]] float sinf(float), cosf(float);
[[gnu::cold]] double sin(double), cos(double);
[[gnu::cold]] float fmodf(float, float), remainderf(float, float), ldexpf(float, int);
[[gnu::cold]] double fmod(double, double), remainder(double, double), ldexp(double, int);
float lgammaf_r(float, int *);
double lgamma_r(double, int *);
}

namespace {

template <typename Real> Real sine(Real x, Real (*for_huge)(Real)) {
  if (is_huge(x)) [[unlikely]]
    return for_huge(x);
  const Real shifted = fma(x, inverse_pi<Real>, rounder<Real>);
  return choose(x == 0, x, reduced_sin(x, shifted - rounder<Real>, shifted));
}

template <typename Real> Real cosine(Real x, Real (*for_huge)(Real)) {
  if (is_huge(x)) [[unlikely]]
    return for_huge(x);
  const Real shifted = fma(x, inverse_pi<Real>, Real(0.5)) + rounder<Real>;
  return reduced_sin(x, shifted - rounder<Real> - Real(0.5), shifted);
}

/// Whether the quotient's whole part fits the format, so that a multiply-add leaves the exact rest.
template <typename Real> bool divides_simply(Real quotient, Real divisor) {
  return (abs(quotient) < Real(Bits<Real>{1} << fraction_bits<Real>)) && is_finite(divisor);
}

template <typename Real> Real truncated_rest(Real x, Real y, Real (*for_rare)(Real, Real)) {
  const Real quotient = abs(x / y);
  if (!divides_simply(quotient, y)) [[unlikely]]
    return for_rare(x, y);
  // The division may have rounded up to a whole number.
  const Real rest = fma(-trunc(quotient), abs(y), abs(x));
  return copysign(choose(rest < 0, rest + abs(y), rest), x);
}

template <typename Real> Real nearest_rest(Real x, Real y, Real (*for_rare)(Real, Real)) {
  const Real quotient = x / y;
  const Real rest = fma(-__builtin_elementwise_roundeven(quotient), y, x);
  // The division may have rounded to a tie. A true tie is exact, and has gone to the even side.
  if (!(divides_simply(quotient, y) && (2 * abs(rest) <= abs(y)))) [[unlikely]]
    return for_rare(x, y);
  return choose(rest == 0, copysign(rest, x), rest);
}

template <typename Real> Real scaled(Real x, int n, Real (*for_rare)(Real, int)) {
  if ((n <= -exponent_bias<Real>) | (n > exponent_bias<Real>)) [[unlikely]]
    return for_rare(x, n);
  return x * from_bits<Real>(Bits<Real>(n + exponent_bias<Real>) << fraction_bits<Real>);
}

/// Plain `lgamma` also writes a global, for whose cache line all threads would contend.
template <typename Real> Real without_sign(Real x, Real (*with_sign)(Real, int *)) {
  int sign = 0;
  return with_sign(x, &sign);
}

} // namespace

SCYTHE_REPLACE(exp, (Real x), exp(x), exp(x))
SCYTHE_REPLACE(exp2, (Real x), exp2(x), exp2(x))
SCYTHE_REPLACE(exp10, (Real x), exp10(x), exp10(x))
SCYTHE_REPLACE(log, (Real x), log(x), log(x))
SCYTHE_REPLACE(log2, (Real x), log2(x), log2(x))
SCYTHE_REPLACE(sin, (Real x), sine(x, sinf), sine(x, sin))
SCYTHE_REPLACE(cos, (Real x), cosine(x, cosf), cosine(x, cos))
SCYTHE_REPLACE(fmod, (Real x, Real y), truncated_rest(x, y, fmodf), truncated_rest(x, y, fmod))
SCYTHE_REPLACE(remainder, (Real x, Real y), nearest_rest(x, y, remainderf),
               nearest_rest(x, y, remainder))
SCYTHE_REPLACE(ldexp, (Real x, int n), scaled(x, n, ldexpf), scaled(x, n, ldexp))
SCYTHE_REPLACE(lgamma, (Real x), without_sign(x, lgammaf_r), without_sign(x, lgamma_r))
SCYTHE_DEFINE(tanh, (Real x), f32, tanh(x))
SCYTHE_DEFINE(tgamma, (Real x), f32, gamma(x))

// For `native::` functions and fast maths.
SCYTHE_DEFINE(rough_sin, (Real x), f32, rough_sin(x, -0.0F))
SCYTHE_DEFINE(rough_cos, (Real x), f32, rough_sin(x, 0.5F))
SCYTHE_DEFINE(rough_exp2, (Real x), f32, rough_exp2(x))
SCYTHE_DEFINE(rough_log2, (Real x), f32, rough_log2(x))

} // namespace scythe::cpu
