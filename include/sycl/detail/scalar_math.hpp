// The maths functions of SYCL that the C library lacks or defines otherwise.
#pragma once

#include <scythe/abi/builtins.hpp>
#include <sycl/detail/convert.hpp>
#include <sycl/detail/libm.hpp>
#include <sycl/half_type.hpp>

SCYTHE_BEGIN_SYCL
namespace detail::scalar {

template <typename T> inline constexpr T pi = static_cast<T>(3.14159265358979323846);
template <typename T> inline constexpr T not_a_number = std::numeric_limits<T>::quiet_NaN();

template <typename T> T acospi(T x) { return libm::acos(x) / pi<T>; }
template <typename T> T asinpi(T x) { return libm::asin(x) / pi<T>; }
template <typename T> T atanpi(T x) { return libm::atan(x) / pi<T>; }
template <typename T> T atan2pi(T y, T x) { return libm::atan2(y, x) / pi<T>; }

/// sin(pi * (whole + rest)), for |rest| up to 1 / 2.
template <typename T> T sine_of_half_turns(T whole, T rest) {
  const T sine = libm::sin(rest * pi<T>);
  const T value = libm::fabs(rest) == T{0.5} ? 2 * rest : sine;
  return 2 * libm::rint(whole / 2) == whole ? value : 0 - value;
}

template <typename T> T sinpi(T x) {
  const T whole = libm::rint(x);
  const T value = sine_of_half_turns(whole, x - whole);
  return value == 0 ? libm::copysign(value, x) : value;
}
template <typename T> T cospi(T x) {
  const T whole = libm::rint(x);
  return sine_of_half_turns(whole, T{0.5} - libm::fabs(x - whole));
}
template <typename T> T tanpi(T x) { return sinpi(x) / cospi(x); }

/// The C library's can be out by more than the 2 ulp allowed. One step of Newton's method mends it.
template <typename T> T cbrt(T x) {
  const T root = libm::cbrt(x);
  return x == 0 || __builtin_isinf(x) ? x : root + (x / (root * root) - root) * (T{1} / 3);
}

// Every device's own instruction for this is within the 2 ulp allowed.
inline float rsqrt(float x) { return __scythe_approximate(scythe::abi::Approximate::rsqrt, x); }
inline double rsqrt(double x) { return 1 / libm::sqrt(x); }

/// A sum in `float` could round to a tie between two `half`s. One in `double` cannot.
template <typename Stored, typename T> Stored fma(T a, T b, T c) {
  using Wide = std::conditional_t<std::is_same_v<Stored, half>, double, T>;
  return libm::fma(Wide{a}, Wide{b}, Wide{c});
}

template <typename T> T mad(T a, T b, T c) { return a * b + c; }

template <typename T> T maxmag(T x, T y) {
  if (libm::fabs(x) > libm::fabs(y))
    return x;
  return libm::fabs(y) > libm::fabs(x) ? y : libm::fmax(x, y);
}
template <typename T> T minmag(T x, T y) {
  if (libm::fabs(x) < libm::fabs(y))
    return x;
  return libm::fabs(y) < libm::fabs(x) ? y : libm::fmin(x, y);
}

template <typename T> constexpr T nextafter(T x, T y) {
  if (x < y || x > y)
    return neighbour(x, x < y);
  return x == y ? y : x + y;
}

template <typename T> T powr(T x, T y) {
  const bool undefined = !(x >= 0) || __builtin_isnan(y) ||
                         (y == 0 && (x == 0 || __builtin_isinf(x))) ||
                         (x == 1 && __builtin_isinf(y));
  return undefined ? not_a_number<T> : libm::pow(libm::fabs(x), y);
}

template <typename T> T pown(T x, int n) {
  constexpr int exact = 1 << 24;
  // A `float` cannot hold a larger exponent, but it holds both parts.
  const int rest = sizeof(T) > 4 || (n >= -exact && n <= exact) ? 0 : n % 256;
  const T most = libm::pow(x, static_cast<T>(n - rest));
  return rest == 0 ? most : most * libm::pow(x, static_cast<T>(rest));
}

template <typename T> T rootn(T x, int n) {
  const bool odd = n % 2 != 0;
  if (n == 0 || (x < 0 && !odd))
    return not_a_number<T>;
  const auto degree = static_cast<T>(n);
  const T exponent = 1 / degree;
  T root = libm::pow(libm::fabs(x), exponent);
  // The rounding of 1 / n is magnified by log(x): take it back out.
  if (root != 0 && __builtin_isfinite(root))
    root += root * (libm::fma(-exponent, degree, T{1}) * exponent * libm::log(libm::fabs(x)));
  return odd ? libm::copysign(root, x) : root;
}

/// The C library can give a zero of the wrong sign when `y` is tiny.
template <typename T> T remainder(T x, T y) {
  const T rest = libm::remainder(x, y);
  return rest == 0 ? libm::copysign(rest, x) : rest;
}

/// The result of a function that gives its second value through a pointer.
template <typename First, typename Second> struct Two {
  First first;
  Second second;
};

template <typename T> Two<T, T> sincos(T x) { return {libm::sin(x), libm::cos(x)}; }

template <typename T> Two<T, T> modf(T x) {
  const T whole = libm::trunc(x);
  return {libm::copysign(__builtin_isinf(x) ? 0 : x - whole, x), whole};
}

/// `Stored` is the type in which the fraction must stay below one.
template <typename Stored, typename T> Two<T, T> fract(T x) {
  constexpr T below_one = neighbour(Stored{1.0F}, false);
  const T whole = libm::floor(x);
  if (x == 0 || __builtin_isinf(x))
    return {libm::copysign(T{0}, x), whole};
  return {x - whole > below_one ? below_one : x - whole, whole};
}

template <typename T> Two<T, int> frexp(T x) {
  int exponent = 0;
  const T fraction = libm::frexp(x, &exponent);
  return {fraction, __builtin_isfinite(x) ? exponent : 0};
}

/// At a pole the sign is 0.
template <typename T> Two<T, int> lgamma_r(T x) {
  const T whole = libm::floor(x);
  const bool negative = x < 0 && libm::floor(x / 2) * 2 != whole;
  return {libm::lgamma(x), x <= 0 && x == whole ? 0 : negative ? -1 : 1};
}

/// SYCL wants seven bits of the quotient, where C promises three.
template <typename T> Two<T, int> remquo(T x, T y) {
  const T rest = scalar::remainder(x, y);
  if (__builtin_isnan(rest))
    return {rest, 0};
  const T low = libm::fmod(x, 128 * y);
  return {rest, static_cast<int>(libm::rint(low / y - rest / y)) % 128};
}

} // namespace detail::scalar
SCYTHE_END_SYCL
