// Turns a function of scalars into one of scalars, `vec`, swizzles and `marray`.
//
// Each is one variadic template. Overload resolution prefers any other function that matches as
// well, so `using namespace sycl` never makes a call of `std::pow` or of a program's own `max`
// ambiguous, and yet arguments of mixed types work.
#pragma once

#include <sycl/detail/shape.hpp>
#include <sycl/half_type.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

// Never defined: they tell which number an enumerator or a class converts to.
short as_number(short);
unsigned short as_number(unsigned short);
int as_number(int);
unsigned as_number(unsigned);
long as_number(long);
unsigned long as_number(unsigned long);
long long as_number(long long);
unsigned long long as_number(unsigned long long);
float as_number(float);
double as_number(double);
half as_number(half);

template <typename T, bool Plain = std::is_arithmetic_v<T> || is_short_float_v<T>, typename = void>
struct NumberIn {};
template <typename T> struct NumberIn<T, true> {
  using Type = std::conditional_t<std::is_same_v<T, long double>, double, T>;
};
template <typename T>
struct NumberIn<T, false, std::void_t<decltype(detail::as_number(std::declval<const T &>()))>> {
  using Type = decltype(detail::as_number(std::declval<const T &>()));
};

template <typename A, typename B> constexpr auto promote() {
  if constexpr (is_real_v<A> != is_real_v<B>)
    return std::conditional_t<is_real_v<A>, A, B>();
  else if constexpr (std::is_same_v<A, B>)
    return A();
  else
    return std::common_type_t<Working<A>, Working<B>>();
}

template <typename First, typename... Rest> struct Promote {
  using Type = First;
};
template <typename First, typename Second, typename... Rest>
struct Promote<First, Second, Rest...> : Promote<decltype(promote<First, Second>()), Rest...> {};

template <typename Void, typename... Args> struct Arguments {};
template <typename... Args>
struct Arguments<
    std::enable_if_t<conform_v<Args...>, std::void_t<typename NumberIn<ElementOf<Args>>::Type...>>,
    Args...> {
  using Type =
      std::conditional_t<is_array_v<Widest<Args...>>, ElementOf<Widest<Args...>>,
                         typename Promote<typename NumberIn<ElementOf<Args>>::Type...>::Type>;
};

// The element type of a call, by the kind of function. A call that makes no sense has none.

/// That of an array argument, else the widest floating-point type, else the common integer type.
template <typename... Args> using NumberOf = typename Arguments<void, Args...>::Type;
template <typename... Args>
using RealOf =
    std::enable_if_t<is_real_v<NumberOf<Args...>> || !(is_array_v<Args> || ...),
                     std::conditional_t<is_real_v<NumberOf<Args...>>, NumberOf<Args...>, double>>;
template <typename... Args>
using IntegerOf = std::enable_if_t<std::is_integral_v<NumberOf<Args...>>, NumberOf<Args...>>;

/// Converts an argument to `T`, and then to the type that arithmetic on `T` is done in.
template <typename T, typename Arg> constexpr Working<T> operand(const Arg &argument) {
  return static_cast<T>(argument);
}

} // namespace detail
SCYTHE_END_SYCL

/// Defines `name` with `arity` arguments and an element type of the given `Kind`.
#define SCYTHE_ELEMENTWISE(name, arity, Kind, scalar_function)                                     \
  template <typename... Args, typename = std::enable_if_t<sizeof...(Args) == (arity)>,             \
            typename T = detail::Kind<Args...>>                                                    \
  constexpr auto name(Args... args) {                                                              \
    return detail::map<T>(                                                                         \
        [](const auto &...x) { return scalar_function(detail::operand<T>(x)...); }, args...);      \
  }
