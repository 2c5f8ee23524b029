// The most used maths functions, written without branches or tables so that they vectorise with
// the kernel that they are inlined into. A call to libmvec would spill every vector register.
// The polynomials are minimax or Chebyshev fits. The accuracy tests hold them to SYCL's bounds.

#include <bit>
#include <cstdint>
#include <limits>

namespace {

template <typename Real> struct Format;

template <> struct Format<float> {
  using Bits = std::int32_t;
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
  using Bits = std::int64_t;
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

template <typename Real> using Bits = typename Format<Real>::Bits;
template <typename Real> using Limits = std::numeric_limits<Real>;
template <typename Real> constexpr int fraction_bits = Limits<Real>::digits - 1;
template <typename Real> constexpr int exponent_bias = Limits<Real>::max_exponent - 1;
template <typename Real> constexpr Real log2_e = Real(0x1.71547652b82fep+0);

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

template <typename Real, int Count> Real polynomial(Real x, const Real (&terms)[Count]) {
  Real sum = terms[Count - 1];
#pragma unroll
  for (int index = Count - 2; index >= 0; --index)
    sum = fma(sum, x, terms[index]);
  return sum;
}

/// Adding this to a small number rounds it to an integer, which then stands in the lowest bits.
template <typename Real> constexpr Real rounder = Real(Bits<Real>{3} << (fraction_bits<Real> - 1));

/// 2^n, from `rounder + n`.
template <typename Real> Real power_of_two(Real shifted) {
  return std::bit_cast<Real>(
      (std::bit_cast<Bits<Real>>(shifted) + exponent_bias<Real>) << fraction_bits<Real>);
}

/// 2^n e^r. Scaling in two steps overflows and underflows as the exact result does.
template <typename Real> Real scaled_exp(Real n, Real r) {
  const Real half = fma(n, Real(0.5), rounder<Real>);
  const Real rest = n - (half - rounder<Real>)+rounder<Real>;
  const Real value = fma(r * r, polynomial(r, Format<Real>::exp_tail), r) + 1;
  // A product that underflows to zero takes a slow path in the processor, unless a factor is zero.
  const bool vanishes = n < -(exponent_bias<Real> + fraction_bits<Real>);
  return value * power_of_two(half) * choose<Real>(vanishes, 0, power_of_two(rest));
}

/// Keeps a NaN.
template <typename Real> Real clamp(Real x, Real limit) {
  x = choose(x > limit, limit, x);
  return choose(x < -limit, -limit, x);
}

template <typename Real> Real exp(Real x) {
  x = clamp(x, Real(Limits<Real>::max_exponent));
  const Real n = fma(x, log2_e<Real>, rounder<Real>) - rounder<Real>;
  return scaled_exp(n, fma(-n, Format<Real>::ln2[1], fma(-n, Format<Real>::ln2[0], x)));
}

template <typename Real> Real exp2(Real x) {
  x = clamp(x, Real(1.5) * Limits<Real>::max_exponent);
  const Real n = x + rounder<Real> - rounder<Real>;
  return scaled_exp(n, (x - n) * Format<Real>::ln2[0]);
}

/// libmvec's can be out by more than the 3 units that SYCL allows.
template <typename Real> Real exp10(Real x) {
  const auto &log10_2 = Format<Real>::log10_2;
  x = clamp(x, Real(0.5) * Limits<Real>::max_exponent);
  const Real n = fma(x, 1 / log10_2[0], rounder<Real>) - rounder<Real>;
  return scaled_exp(n, fma(-n, log10_2[1], fma(-n, log10_2[0], x)) * Real(0x1.26bb1bbb55516p+1));
}

float log_near_one(float f) { return fma(f * f, polynomial(f, Format<float>::log_tail), f); }

double log_near_one(double f) {
  const double s = f / (2 + f);
  return fma(s, fma(s * s, polynomial(s * s, Format<double>::atanh_tail), -f), f);
}

/// 2^n m, with m from 2/3 to 4/3.
template <typename Real> struct Split {
  Real n;
  Real m;
};

template <typename Real> Split<Real> split(Real x) {
  constexpr int fraction = fraction_bits<Real>;
  constexpr auto two_thirds = std::bit_cast<Bits<Real>>(Real(2) / 3);
  const bool is_tiny = x < Limits<Real>::min();
  const auto bits =
      std::bit_cast<Bits<Real>>(choose(is_tiny, x * Real(Bits<Real>{1} << fraction), x));
  const Bits<Real> exponent = (bits - two_thirds) >> fraction;
  return {Real(static_cast<std::int32_t>(exponent)) - choose<Real>(is_tiny, fraction, 0),
          std::bit_cast<Real>(bits - (exponent << fraction))};
}

/// Has `combine` join n and ln(m).
template <typename Real, typename Combine> Real logarithm(Real x, Combine combine) {
  const auto [n, m] = split(x);
  const Real finite = combine(n, log_near_one(m - 1));
  const Real unusual =
      choose(x == 0, -Limits<Real>::infinity(), choose(x < 0, Limits<Real>::quiet_NaN(), x));
  return choose((x > 0) & (x < Limits<Real>::infinity()), finite, unusual);
}

template <typename Real> Real log(Real x) {
  return logarithm(x, [](Real n, Real rest) {
    return fma(n, Format<Real>::ln2[0], fma(n, Format<Real>::ln2[1], rest));
  });
}

template <typename Real> Real log2(Real x) {
  return logarithm(x, [](Real n, Real rest) { return fma(rest, log2_e<Real>, n); });
}

/// |x|^y for finite arguments. Working in `double` gives every exact power exactly.
float power_of_size(float x, double y) {
  // log2((1 + s) / (1 - s)) / s, in s^2, for |s| up to 1 / 5.
  static constexpr double log_series[] = {0x1.71547652d79cep+1, 0x1.ec709b5e41dd8p-1,
                                          0x1.2778a28be815fp-1, 0x1.a5144f92eed64p-2,
                                          0x1.64b3f5f1d76d2p-2};
  // (2^r - 1) / r, for |r| up to 1 / 2.
  static constexpr double exp_series[] = {
      0x1.62e42fefa39efp-1,  0x1.ebfbe045f4d3cp-3,  0x1.c6b08d883dca1p-5, 0x1.3b2a1b7152befp-7,
      0x1.5d879ead06a82p-10, 0x1.443fffc90db59p-13, 0x1.00a581594758ep-16};
  const auto [n, m] = split(abs(x));
  const double s = double{m - 1} / (double{m} + 1);
  const double exponent = choose<double>(x == 0, -0x1p200, n);
  const double t = clamp(y * fma(s, polynomial(s * s, log_series), exponent), 200.0);
  const double shifted = t + rounder<double>;
  const double r = t - (shifted - rounder<double>);
  return static_cast<float>(fma(r, polynomial(r, exp_series), 1.0) * power_of_two(shifted));
}

float tanh(float x) {
  // (tanh(x) - x) / x^3, in x^2, for |x| up to 5 / 8.
  static constexpr float tail[] = {-0x1.555552p-2F, 0x1.110e1cp-3F, -0x1.b9258ap-5F, 0x1.58048ep-6F,
                                   -0x1.8f8de4p-8F};
  const float size = abs(x);
  const float near = fma(size * size * size, polynomial(size * size, tail), size);
  return copysign(choose(size < 0.625F, near, 1 - 2 / (exp(2 * size) + 1)), x);
}

/// sin(x - n pi), negated if the lowest bit of `parity` is set.
template <typename Real> Real reduced_sin(Real x, Real n, Real parity) {
  const auto &pi = Format<Real>::pi;
  const Real r = fma(-n, pi[2], fma(-n, pi[1], fma(-n, pi[0], x)));
  const Real value = fma(r * r * r, polynomial(r * r, Format<Real>::sin_tail), r);
  return std::bit_cast<Real>(std::bit_cast<Bits<Real>>(value) ^
                             (std::bit_cast<Bits<Real>>(parity) << (8 * sizeof(Real) - 1)));
}

template <typename Real> constexpr Real inverse_pi = Real(0x1.45f306dc9c883p-2);

template <typename Real> bool is_huge(Real x) { return abs(x) > Format<Real>::reduction_limit; }

} // namespace

// The C library takes the rare arguments. Under these names LLVM does not compute them in advance.
extern "C" {
[[gnu::cold]] float sinf(float), cosf(float);
[[gnu::cold]] double sin(double), cos(double);
[[gnu::cold]] float fmodf(float, float), remainderf(float, float), ldexpf(float, int);
[[gnu::cold]] double fmod(double, double), remainder(double, double), ldexp(double, int);
[[gnu::cold]] float powf(float, float);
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

float power(float x, float y) {
  if (!(is_finite(x) && is_finite(y))) [[unlikely]]
    return powf(x, y);
  const float size = power_of_size(x, y);
  const bool is_whole = trunc(y) == y;
  const bool is_odd = is_whole & (trunc(y / 2) * 2 != y);
  return choose((x < 0) & !is_whole, Limits<float>::quiet_NaN(),
                choose(is_odd, copysign(size, x), size));
}

float cube_root(float x) { return choose(is_finite(x), copysign(power_of_size(x, 1.0 / 3), x), x); }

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
  return x * std::bit_cast<Real>(Bits<Real>{n + exponent_bias<Real>} << fraction_bits<Real>);
}

/// Plain `lgamma` also writes a global, for whose cache line all threads would contend.
template <typename Real> Real without_sign(Real x, Real (*with_sign)(Real, int *)) {
  int sign = 0;
  return with_sign(x, &sign);
}

} // namespace

// Each stands for the function of the C library that it is named after.
#define SCYTHE_DEFINE(name, parameters, type, value)                                               \
  namespace type {                                                                                 \
  Real scythe_##name parameters __asm__("scythe." #name "." #type);                                \
  [[gnu::flatten]] Real scythe_##name parameters { return value; }                                 \
  }
#define SCYTHE_REPLACE(name, parameters, in_float, in_double)                                      \
  SCYTHE_DEFINE(name, parameters, f32, in_float) SCYTHE_DEFINE(name, parameters, f64, in_double)

namespace f32 {
using Real = float;
}
namespace f64 {
using Real = double;
}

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
SCYTHE_DEFINE(cbrt, (Real x), f32, cube_root(x))
SCYTHE_DEFINE(pow, (Real x, Real y), f32, power(x, y))
SCYTHE_DEFINE(tanh, (Real x), f32, tanh(x))
