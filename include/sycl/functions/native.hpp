// The maths functions that may trade accuracy for speed.
#pragma once

#include <sycl/functions/math.hpp>

SCYTHE_BEGIN_SYCL
namespace detail::approximate {

#define SCYTHE_INSTRUCTION(name, function, exact)                                                  \
  inline float name(float x) {                                                                     \
    return __scythe_approximate(scythe::abi::Approximate::function, x);                            \
  }                                                                                                \
  inline double name(double x) { return exact; }
SCYTHE_INSTRUCTION(sin, sin, libm::sin(x))
SCYTHE_INSTRUCTION(cos, cos, libm::cos(x))
SCYTHE_INSTRUCTION(exp2, exp2, libm::exp2(x))
SCYTHE_INSTRUCTION(log2, log2, libm::log2(x))
SCYTHE_INSTRUCTION(sqrt, sqrt, libm::sqrt(x))
SCYTHE_INSTRUCTION(recip, reciprocal, 1 / x)
#undef SCYTHE_INSTRUCTION

template <typename T> inline constexpr T log2_e = static_cast<T>(1.44269504088896340736);
template <typename T> inline constexpr T log2_10 = static_cast<T>(3.32192809488736234787);

template <typename T> T divide(T x, T y) { return x * recip(y); }
template <typename T> T exp(T x) { return exp2(x * log2_e<T>); }
template <typename T> T exp10(T x) { return exp2(x * log2_10<T>); }
template <typename T> T log(T x) { return log2(x) * (1 / log2_e<T>); }
template <typename T> T log10(T x) { return log2(x) * (1 / log2_10<T>); }
template <typename T> T powr(T x, T y) { return exp2(y * log2(x)); }
template <typename T> T tan(T x) { return divide(sin(x), cos(x)); }

} // namespace detail::approximate

namespace native {

#define SCYTHE_FUNCTION(name, arity)                                                               \
  SCYTHE_ELEMENTWISE(name, arity, RealOf, detail::approximate::name)
SCYTHE_FUNCTION(cos, 1)
SCYTHE_FUNCTION(divide, 2)
SCYTHE_FUNCTION(exp, 1)
SCYTHE_FUNCTION(exp2, 1)
SCYTHE_FUNCTION(exp10, 1)
SCYTHE_FUNCTION(log, 1)
SCYTHE_FUNCTION(log2, 1)
SCYTHE_FUNCTION(log10, 1)
SCYTHE_FUNCTION(powr, 2)
SCYTHE_FUNCTION(recip, 1)
SCYTHE_FUNCTION(sin, 1)
SCYTHE_FUNCTION(sqrt, 1)
SCYTHE_FUNCTION(tan, 1)
#undef SCYTHE_FUNCTION
using sycl::rsqrt;

} // namespace native

/// These must keep ten bits everywhere, which the fast sine and logarithm lose near their zeros.
namespace half_precision {

using native::divide, native::exp, native::exp2, native::exp10, native::recip, native::sqrt;
using sycl::cos, sycl::log, sycl::log2, sycl::log10, sycl::powr, sycl::rsqrt, sycl::sin, sycl::tan;

} // namespace half_precision
SCYTHE_END_SYCL
