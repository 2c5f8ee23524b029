// Complex arithmetic as the compiler calls it, and the functions of <complex.h> on which
// std::complex is built.

#include <cmath>
#include <limits>
#include <numbers>

template <typename T> struct Complex {
  T re, im;
};

namespace {

template <typename T> constexpr T infinity = std::numeric_limits<T>::infinity();
template <typename T> constexpr T undefined = std::numeric_limits<T>::quiet_NaN();
template <typename T> constexpr T epsilon = std::numeric_limits<T>::epsilon();
/// The square of anything smaller does not overflow.
template <typename T> constexpr T huge = 1 / (epsilon<T> * epsilon<T>);

template <typename T> bool is_infinite(Complex<T> z) {
  return std::isinf(z.re) || std::isinf(z.im);
}
template <typename T> bool is_finite(Complex<T> z) {
  return std::isfinite(z.re) && std::isfinite(z.im);
}
template <typename T> bool is_lost(Complex<T> z) { return std::isnan(z.re) && std::isnan(z.im); }
template <typename T> T larger_part(Complex<T> z) {
  return std::fmax(std::fabs(z.re), std::fabs(z.im));
}

template <typename T> Complex<T> scale(Complex<T> z, T factor) {
  return {z.re * factor, z.im * factor};
}
template <typename T> Complex<T> times_i(Complex<T> z) { return {-z.im, z.re}; }
template <typename T> Complex<T> over_i(Complex<T> z) { return {z.im, -z.re}; }
template <typename T> Complex<T> conjugate(Complex<T> z) { return {z.re, -z.im}; }
template <typename T> Complex<T> plain_product(Complex<T> z, Complex<T> w) {
  return {z.re * w.re - z.im * w.im, z.re * w.im + z.im * w.re};
}

/// A finite number that points the same way as `z`.
template <typename T> Complex<T> direction(Complex<T> z) {
  const auto part = [&](T x) {
    return is_infinite(z) || std::isnan(x) ? std::copysign(T(std::isinf(x)), x) : x;
  };
  return {part(z.re), part(z.im)};
}

/// Zero times infinity is zero here, so that a real argument gives a real result.
template <typename T> T damped(T small, T large) { return small == 0 ? small : small * large; }

// C requires an infinite result from an infinite operand, where the formulas give only NaNs.

template <typename T> Complex<T> multiply(Complex<T> z, Complex<T> w) {
  const Complex<T> product = plain_product(z, w);
  return is_lost(product) && (is_infinite(z) || is_infinite(w))
             ? scale(plain_product(direction(z), direction(w)), infinity<T>)
             : product;
}

/// Smith's method, which never squares a part of the divisor.
template <typename T> Complex<T> plain_quotient(Complex<T> z, Complex<T> w) {
  if (std::fabs(w.re) < std::fabs(w.im)) {
    z = over_i(z);
    w = over_i(w);
  }
  const T ratio = w.im / w.re;
  const T divisor = w.re + w.im * ratio;
  return {(z.re + z.im * ratio) / divisor, (z.im - z.re * ratio) / divisor};
}

template <typename T> Complex<T> divide(Complex<T> z, Complex<T> w) {
  const bool could_overflow =
      std::fmax(larger_part(z), larger_part(w)) > std::numeric_limits<T>::max() / 2;
  const T factor = could_overflow ? 0.5 : 1;
  const Complex<T> quotient = plain_quotient(scale(z, factor), scale(w, factor));
  if (!is_lost(quotient))
    return quotient;
  if (w.re == 0 && w.im == 0)
    return scale(z, std::copysign(infinity<T>, w.re));
  if (is_infinite(z) && is_finite(w))
    return scale(plain_product(direction(z), conjugate(w)), infinity<T>);
  if (is_infinite(w) && is_finite(z))
    return scale(plain_product(z, conjugate(direction(w))), T(0));
  return quotient;
}

template <typename T> T complex_abs(Complex<T> z) { return std::hypot(z.re, z.im); }
template <typename T> T complex_arg(Complex<T> z) { return std::atan2(z.im, z.re); }

template <typename T> Complex<T> complex_proj(Complex<T> z) {
  return is_infinite(z) ? Complex<T>{infinity<T>, std::copysign(T(0), z.im)} : z;
}

template <typename T> Complex<T> complex_exp(Complex<T> z) {
  const T size = std::exp(z.re);
  if (std::isinf(z.re) && !std::isfinite(z.im))
    return {size, damped(size, undefined<T>)};
  return {size * std::cos(z.im), damped(std::sin(z.im), size)};
}

template <typename T> Complex<T> complex_log(Complex<T> z) {
  const T large = larger_part(z);
  const T small = std::fmin(std::fabs(z.re), std::fabs(z.im));
  // Near the unit circle, the magnitude would round away most of its logarithm.
  if (large > T(0.5) && large < 2 && is_finite(z))
    return {std::log1p((large - 1) * (large + 1) + small * small) / 2, complex_arg(z)};
  if (large > huge<T>)
    return {std::log(complex_abs(scale(z, T(0.5)))) + std::numbers::ln2_v<T>, complex_arg(z)};
  return {std::log(complex_abs(z)), complex_arg(z)};
}

template <typename T> Complex<T> complex_pow(Complex<T> z, Complex<T> w) {
  return complex_exp(multiply(w, complex_log(z)));
}

template <typename T> Complex<T> complex_sqrt(Complex<T> z) {
  if (std::isinf(z.im))
    return {infinity<T>, z.im};
  if (z.re == 0 && z.im == 0)
    return {0, z.im};
  const T factor = larger_part(z) > huge<T> ? 0.5 : 2;
  const Complex<T> scaled = scale(z, factor * factor);
  const T major = std::sqrt((std::fabs(scaled.re) + complex_abs(scaled)) / 2) / factor;
  const T minor = std::fabs(z.im) / (2 * major);
  return z.re >= 0 ? Complex<T>{major, std::copysign(minor, z.im)}
                   : Complex<T>{minor, std::copysign(major, z.im)};
}

template <typename T> Complex<T> complex_sinh(Complex<T> z) {
  if (!std::isfinite(z.im) && (z.re == 0 || std::isinf(z.re)))
    return {z.re, undefined<T>};
  return {std::sinh(z.re) * std::cos(z.im), damped(std::sin(z.im), std::cosh(z.re))};
}

template <typename T> Complex<T> complex_cosh(Complex<T> z) {
  if (!std::isfinite(z.im))
    return {std::isinf(z.re) ? infinity<T> : undefined<T>, damped(z.re, undefined<T>)};
  const T sign = std::copysign(T(1), z.re);
  return {std::cosh(z.re) * std::cos(z.im),
          sign * damped(std::sin(z.im), std::sinh(std::fabs(z.re)))};
}

template <typename T> Complex<T> complex_tanh(Complex<T> z) {
  if (z.im == 0)
    return {std::tanh(z.re), z.im};
  if (!std::isfinite(z.im))
    return std::isinf(z.re) ? Complex<T>{std::copysign(T(1), z.re), 0}
                            : Complex<T>{damped(z.re, undefined<T>), undefined<T>};
  const T sine = std::sin(z.im);
  const T cosine = std::cos(z.im);
  const T rise = std::sinh(z.re);
  if (std::fabs(rise) > 1 / epsilon<T>)
    return {std::copysign(T(1), z.re), sine * cosine / rise / rise};
  const T divisor = rise * rise + cosine * cosine;
  return {rise * std::cosh(z.re) / divisor, sine * cosine / divisor};
}

template <typename T> Complex<T> complex_sin(Complex<T> z) {
  return over_i(complex_sinh(times_i(z)));
}
template <typename T> Complex<T> complex_cos(Complex<T> z) { return complex_cosh(times_i(z)); }
template <typename T> Complex<T> complex_tan(Complex<T> z) {
  return over_i(complex_tanh(times_i(z)));
}

// Kahan's forms of the inverses, from the roots of 1 - z and 1 + z, respect the branch cuts.
// Far out, where the 1 no longer counts, they become logarithms of 2z.

template <typename T> bool is_far(Complex<T> z) { return larger_part(z) > 1 / epsilon<T>; }

template <typename T> T far_logarithm(Complex<T> z) {
  return std::copysign(complex_log(z).re + std::numbers::ln2_v<T>, z.im);
}

template <typename T> Complex<T> complex_asin(Complex<T> z) {
  if (is_far(z))
    return {std::atan2(z.re, std::fabs(z.im)), far_logarithm(z)};
  if (z.re == 0)
    return {z.re, std::asinh(z.im)};
  const Complex<T> below = complex_sqrt<T>({1 - z.re, -z.im});
  const Complex<T> above = complex_sqrt<T>({1 + z.re, z.im});
  return {std::atan2(z.re, plain_product(below, above).re),
          std::asinh(plain_product(conjugate(below), above).im)};
}

template <typename T> Complex<T> complex_acos(Complex<T> z) {
  if (is_far(z))
    return {std::atan2(std::fabs(z.im), z.re), -far_logarithm(z)};
  if (z.re == 0)
    return {std::numbers::pi_v<T> / 2, -std::asinh(z.im)};
  const Complex<T> below = complex_sqrt<T>({1 - z.re, -z.im});
  const Complex<T> above = complex_sqrt<T>({1 + z.re, z.im});
  return {2 * std::atan2(below.re, above.re),
          std::asinh(plain_product(conjugate(above), below).im)};
}

template <typename T> Complex<T> complex_acosh(Complex<T> z) {
  const Complex<T> angle = complex_acos(z);
  return {std::fabs(angle.im), std::copysign(angle.re, z.im)};
}

template <typename T> Complex<T> complex_atanh(Complex<T> z) {
  if (is_far(z) && (is_infinite(z) || is_finite(z)))
    return {std::copysign(divide<T>({1, 0}, z).re, z.re),
            std::isnan(z.im) ? z.im : std::copysign(std::numbers::pi_v<T> / 2, z.im)};
  if (z.re == 0)
    return {z.re, std::atan(z.im)};
  const T x = std::fabs(z.re);
  return {std::copysign(std::log1p(4 * x / ((1 - x) * (1 - x) + z.im * z.im)) / 4, z.re),
          std::atan2(2 * z.im, (1 - x) * (1 + x) - z.im * z.im) / 2};
}

template <typename T> Complex<T> complex_asinh(Complex<T> z) {
  return over_i(complex_asin(times_i(z)));
}
template <typename T> Complex<T> complex_atan(Complex<T> z) {
  return over_i(complex_atanh(times_i(z)));
}

} // namespace

// A structure of two numbers is passed just as C's complex types are.
#define SCYTHE_UNARY(name, T, suffix)                                                              \
  auto c##name##suffix(Complex<T> z) { return complex_##name(z); }

#define SCYTHE_COMPLEX(T, suffix, letter)                                                          \
  auto __mul##letter##c3(T a, T b, T c, T d) { return multiply<T>({a, b}, {c, d}); }               \
  auto __div##letter##c3(T a, T b, T c, T d) { return divide<T>({a, b}, {c, d}); }                 \
  auto cpow##suffix(Complex<T> z, Complex<T> w) { return complex_pow(z, w); }                      \
  SCYTHE_UNARY(abs, T, suffix)                                                                     \
  SCYTHE_UNARY(arg, T, suffix)                                                                     \
  SCYTHE_UNARY(proj, T, suffix)                                                                    \
  SCYTHE_UNARY(exp, T, suffix)                                                                     \
  SCYTHE_UNARY(log, T, suffix)                                                                     \
  SCYTHE_UNARY(sqrt, T, suffix)                                                                    \
  SCYTHE_UNARY(sin, T, suffix)                                                                     \
  SCYTHE_UNARY(cos, T, suffix)                                                                     \
  SCYTHE_UNARY(tan, T, suffix)                                                                     \
  SCYTHE_UNARY(sinh, T, suffix)                                                                    \
  SCYTHE_UNARY(cosh, T, suffix)                                                                    \
  SCYTHE_UNARY(tanh, T, suffix)                                                                    \
  SCYTHE_UNARY(asin, T, suffix)                                                                    \
  SCYTHE_UNARY(acos, T, suffix)                                                                    \
  SCYTHE_UNARY(atan, T, suffix)                                                                    \
  SCYTHE_UNARY(asinh, T, suffix)                                                                   \
  SCYTHE_UNARY(acosh, T, suffix)                                                                   \
  SCYTHE_UNARY(atanh, T, suffix)

extern "C" {
SCYTHE_COMPLEX(float, f, s)
SCYTHE_COMPLEX(double, , d)
}
