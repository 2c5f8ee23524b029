// The maths functions.
#pragma once

#include <sycl/detail/elementwise_function.hpp>
#include <sycl/detail/scalar_math.hpp>
#include <sycl/half_type.hpp>

SCYTHE_BEGIN_SYCL

#define SCYTHE_UNARY(name) SCYTHE_ELEMENTWISE(name, 1, RealOf, detail::libm::name)
#define SCYTHE_BINARY(name) SCYTHE_ELEMENTWISE(name, 2, RealOf, detail::libm::name)
SCYTHE_LIBM_UNARY(SCYTHE_UNARY)
SCYTHE_LIBM_BINARY(SCYTHE_BINARY)
#undef SCYTHE_BINARY
#undef SCYTHE_UNARY

#define SCYTHE_FUNCTION(name, arity) SCYTHE_ELEMENTWISE(name, arity, RealOf, detail::scalar::name)
SCYTHE_FUNCTION(acospi, 1)
SCYTHE_FUNCTION(asinpi, 1)
SCYTHE_FUNCTION(atanpi, 1)
SCYTHE_FUNCTION(atan2pi, 2)
SCYTHE_FUNCTION(cospi, 1)
SCYTHE_FUNCTION(sinpi, 1)
SCYTHE_FUNCTION(tanpi, 1)
SCYTHE_FUNCTION(cbrt, 1)
SCYTHE_FUNCTION(rsqrt, 1)
SCYTHE_FUNCTION(mad, 3)
SCYTHE_FUNCTION(maxmag, 2)
SCYTHE_FUNCTION(minmag, 2)
SCYTHE_FUNCTION(powr, 2)
SCYTHE_FUNCTION(remainder, 2)
#undef SCYTHE_FUNCTION

// These round or step in `T`, not in the type that `T` works in.
SCYTHE_ELEMENTWISE(fma, 3, RealOf, detail::scalar::fma<T>)
SCYTHE_ELEMENTWISE(nextafter, 2, RealOf, detail::scalar::nextafter<T>)

#define SCYTHE_WITH_INTEGER(name, scalar_function)                                                 \
  template <typename X, typename... N, SCYTHE_IF(sizeof...(N) == 1),                               \
            typename T = detail::RealOf<X>, typename = detail::NumberOf<X, N...>>                  \
  auto name(X x, N... n) {                                                                         \
    return detail::map<T>(                                                                         \
        [](const auto &base, int k) { return scalar_function(detail::operand<T>(base), k); }, x,   \
        n...);                                                                                     \
  }
SCYTHE_WITH_INTEGER(ldexp, detail::libm::ldexp)
SCYTHE_WITH_INTEGER(pown, detail::scalar::pown)
SCYTHE_WITH_INTEGER(rootn, detail::scalar::rootn)
#undef SCYTHE_WITH_INTEGER

template <typename... X, SCYTHE_IF(sizeof...(X) == 1), typename T = detail::RealOf<X...>>
auto ilogb(X... x) {
  return detail::map<int>([](T value) { return detail::libm::ilogb(detail::operand<T>(value)); },
                          x...);
}

template <typename Code, typename Bits = detail::IntegerOf<Code>, SCYTHE_IF(sizeof(Bits) > 1)>
constexpr auto nan(Code code) {
  using T = std::conditional_t<sizeof(Bits) == 2, half,
                               std::conditional_t<sizeof(Bits) == 4, float, double>>;
  return detail::map<T>([](Bits) { return detail::scalar::not_a_number<T>; }, code);
}

namespace detail {

/// Returns the first of the two values that `function` gives for each element, and stores the
/// second.
template <typename T, typename Function, typename Pointer, typename... Args>
auto map_two(const Function &function, Pointer second, const Args &...args) {
  Mapped<T, Args...> result{};
  repeat<count_v<Widest<Args...>>>([&](std::size_t i) {
    const auto two = function(detail::operand<T>(detail::element(args, i))...);
    if constexpr (is_array_v<Widest<Args...>>) {
      result[i] = two.first;
      (*second)[i] = two.second;
    } else {
      result = two.first;
      *second = two.second;
    }
  });
  return result;
}

} // namespace detail

// The specification puts the pointer's type first for scalars, and last for arrays.
#define SCYTHE_WITH_POINTER(name, scalar_function)                                                 \
  template <typename X, typename Pointer, typename T = detail::RealOf<X>,                          \
            SCYTHE_IF(detail::is_array_v<X>)>                                                      \
  auto name(X x, Pointer second) {                                                                 \
    return detail::map_two<T>([](auto value) { return scalar_function(value); }, second, x);       \
  }                                                                                                \
  template <typename Pointer, typename X, SCYTHE_IF(!detail::is_array_v<X>),                       \
            typename T = detail::RealOf<X>>                                                        \
  T name(X x, Pointer second) {                                                                    \
    return detail::map_two<T>([](auto value) { return scalar_function(value); }, second, x);       \
  }
SCYTHE_WITH_POINTER(fract, detail::scalar::fract<T>)
SCYTHE_WITH_POINTER(frexp, detail::scalar::frexp)
SCYTHE_WITH_POINTER(lgamma_r, detail::scalar::lgamma_r)
SCYTHE_WITH_POINTER(modf, detail::scalar::modf)
SCYTHE_WITH_POINTER(sincos, detail::scalar::sincos)
#undef SCYTHE_WITH_POINTER

template <typename X, typename Y, typename Pointer, typename T = detail::RealOf<X, Y>,
          SCYTHE_IF(detail::is_array_v<X>)>
auto remquo(X x, Y y, Pointer quotient) {
  return detail::map_two<T>([](auto a, auto b) { return detail::scalar::remquo(a, b); }, quotient,
                            x, y);
}
template <typename Pointer, typename X, typename Y, SCYTHE_IF(!detail::is_array_v<X>),
          typename T = detail::RealOf<X, Y>>
T remquo(X x, Y y, Pointer quotient) {
  return detail::map_two<T>([](auto a, auto b) { return detail::scalar::remquo(a, b); }, quotient,
                            x, y);
}

SCYTHE_END_SYCL
