// The common functions, and those that take both integers and floating-point numbers.
#pragma once

#include <sycl/detail/elementwise_function.hpp>
#include <sycl/detail/scalar_math.hpp>

SCYTHE_BEGIN_SYCL
namespace detail::scalar {

template <typename T> constexpr T larger(T x, T y) { return x < y ? y : x; }
template <typename T> constexpr T smaller(T x, T y) { return y < x ? y : x; }

template <typename T> constexpr T abs(T x) {
  if constexpr (std::is_floating_point_v<T>)
    return libm::fabs(x);
  else
    return x > 0 ? x : static_cast<T>(0 - to_bits(x));
}

template <typename T> constexpr T clamp(T x, T low, T high) {
  if constexpr (std::is_floating_point_v<T>)
    return libm::fmin(libm::fmax(x, low), high);
  else
    return smaller(larger(x, low), high);
}

template <typename T> constexpr T degrees(T x) { return x * static_cast<T>(180 / pi<double>); }
template <typename T> constexpr T radians(T x) { return x * static_cast<T>(pi<double> / 180); }
template <typename T> constexpr T mix(T x, T y, T a) { return x + (y - x) * a; }
template <typename T> constexpr T step(T edge, T x) { return x < edge ? 0 : 1; }

template <typename T> T smoothstep(T edge0, T edge1, T x) {
  const T t = clamp<T>((x - edge0) / (edge1 - edge0), 0, 1);
  return t * t * (3 - 2 * t);
}

template <typename T> constexpr T sign(T x) {
  return x == 0 ? x : static_cast<T>((x > 0) - (x < 0));
}

} // namespace detail::scalar

SCYTHE_ELEMENTWISE(abs, 1, NumberOf, detail::scalar::abs)
SCYTHE_ELEMENTWISE(clamp, 3, NumberOf, detail::scalar::clamp)
SCYTHE_ELEMENTWISE((max), 2, NumberOf, detail::scalar::larger)
SCYTHE_ELEMENTWISE((min), 2, NumberOf, detail::scalar::smaller)
SCYTHE_ELEMENTWISE(degrees, 1, RealOf, detail::scalar::degrees)
SCYTHE_ELEMENTWISE(radians, 1, RealOf, detail::scalar::radians)
SCYTHE_ELEMENTWISE(mix, 3, RealOf, detail::scalar::mix)
SCYTHE_ELEMENTWISE(step, 2, RealOf, detail::scalar::step)
// SYCL defines it by a formula, each of whose steps rounds to `T`.
SCYTHE_ELEMENTWISE(smoothstep, 3, RealOf, detail::scalar::smoothstep<T>)
SCYTHE_ELEMENTWISE(sign, 1, RealOf, detail::scalar::sign)

// In these forms, an explicit template argument names the last parameter's type.
template <typename X, typename T = detail::RealOf<X>, SCYTHE_IF(detail::is_array_v<X>)>
constexpr auto step(detail::ElementOf<X> edge, X x) {
  return sycl::step(detail::Value<X>(edge), detail::Value<X>(x));
}
template <typename X, typename T = detail::RealOf<X>, SCYTHE_IF(detail::is_array_v<X>)>
auto smoothstep(detail::ElementOf<X> edge0, detail::ElementOf<X> edge1, X x) {
  using Array = detail::Value<X>;
  return sycl::smoothstep(Array(edge0), Array(edge1), Array(x));
}

SCYTHE_END_SYCL
