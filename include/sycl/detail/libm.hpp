// The C library's maths as overloads for `float` and `double`, with no need of <cmath>.
#pragma once

#include <sycl/detail/config.hpp>

// The functions that SYCL takes over unchanged, by their number of arguments.
// clang-format off
#define SCYTHE_LIBM_UNARY(X)                                                                       \
  X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(ceil) X(cos) X(cosh) X(erf) X(erfc)         \
  X(exp) X(exp2) X(exp10) X(expm1) X(fabs) X(floor) X(lgamma) X(log) X(log2) X(log10) X(log1p)     \
  X(logb) X(rint) X(round) X(sin) X(sinh) X(sqrt) X(tan) X(tanh) X(tgamma) X(trunc)
#define SCYTHE_LIBM_BINARY(X)                                                                      \
  X(atan2) X(copysign) X(fdim) X(fmax) X(fmin) X(fmod) X(hypot) X(pow)
// clang-format on

SCYTHE_BEGIN_SYCL
namespace detail::libm {

#define SCYTHE_UNARY(name)                                                                         \
  SCYTHE_INLINE auto name(float x) noexcept { return __builtin_##name##f(x); }                     \
  SCYTHE_INLINE auto name(double x) noexcept { return __builtin_##name(x); }
#define SCYTHE_BINARY(name)                                                                        \
  SCYTHE_INLINE float name(float x, float y) noexcept { return __builtin_##name##f(x, y); }        \
  SCYTHE_INLINE double name(double x, double y) noexcept { return __builtin_##name(x, y); }
SCYTHE_LIBM_UNARY(SCYTHE_UNARY)
SCYTHE_LIBM_BINARY(SCYTHE_BINARY)
SCYTHE_UNARY(cbrt)
SCYTHE_UNARY(ilogb)
SCYTHE_BINARY(remainder)
#undef SCYTHE_BINARY
#undef SCYTHE_UNARY

SCYTHE_INLINE float fma(float a, float b, float c) noexcept { return __builtin_fmaf(a, b, c); }
SCYTHE_INLINE double fma(double a, double b, double c) noexcept { return __builtin_fma(a, b, c); }
SCYTHE_INLINE float ldexp(float x, int k) noexcept { return __builtin_ldexpf(x, k); }
SCYTHE_INLINE double ldexp(double x, int k) noexcept { return __builtin_ldexp(x, k); }
SCYTHE_INLINE float frexp(float x, int *k) noexcept { return __builtin_frexpf(x, k); }
SCYTHE_INLINE double frexp(double x, int *k) noexcept { return __builtin_frexp(x, k); }

} // namespace detail::libm
SCYTHE_END_SYCL
