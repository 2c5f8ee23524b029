// The relational functions.
#pragma once

#include <sycl/detail/elementwise_function.hpp>
#include <sycl/detail/libm.hpp>

SCYTHE_BEGIN_SYCL

#define SCYTHE_PREDICATE(name, arity, condition, ...)                                              \
  template <typename... Args, SCYTHE_IF(sizeof...(Args) == (arity)),                               \
            typename T = detail::RealOf<Args...>>                                                  \
  constexpr auto name(Args... args) {                                                              \
    using Truth = detail::TruthFor<detail::Widest<Args...>>;                                       \
    using Operand = detail::Working<T>;                                                            \
    const auto holds = [](__VA_ARGS__) { return detail::truth<Truth>(condition); };                \
    return detail::map<Truth>([&](const auto &...x) { return holds(detail::operand<T>(x)...); },   \
                              args...);                                                            \
  }
#define SCYTHE_UNARY(name, condition) SCYTHE_PREDICATE(name, 1, condition, Operand x)
#define SCYTHE_BINARY(name, condition) SCYTHE_PREDICATE(name, 2, condition, Operand x, Operand y)
SCYTHE_BINARY(isequal, x == y)
SCYTHE_BINARY(isnotequal, x != y)
SCYTHE_BINARY(isgreater, x > y)
SCYTHE_BINARY(isgreaterequal, x >= y)
SCYTHE_BINARY(isless, x < y)
SCYTHE_BINARY(islessequal, x <= y)
SCYTHE_BINARY(islessgreater, x<y || x> y)
SCYTHE_BINARY(isordered, !__builtin_isunordered(x, y))
SCYTHE_BINARY(isunordered, __builtin_isunordered(x, y))
SCYTHE_UNARY(isfinite, __builtin_isfinite(x))
SCYTHE_UNARY(isinf, __builtin_isinf(x))
SCYTHE_UNARY(isnan, __builtin_isnan(x))
SCYTHE_UNARY(isnormal,
             __builtin_isfinite(x) && detail::libm::fabs(x) >= (std::numeric_limits<T>::min)())
SCYTHE_UNARY(signbit, detail::top_bit(x))
#undef SCYTHE_BINARY
#undef SCYTHE_UNARY
#undef SCYTHE_PREDICATE

namespace detail {

/// An integer counts as true if its top bit is set.
template <typename T> constexpr bool is_set(T x) {
  if constexpr (std::is_same_v<T, bool>)
    return x;
  else
    return top_bit(x);
}

template <typename T, typename X> constexpr std::size_t count_set(const X &x) {
  std::size_t count = 0;
  repeat<count_v<X>>([&](std::size_t i) { count += is_set<T>(detail::element(x, i)); });
  return count;
}

template <typename X> using Verdict = std::conditional_t<Shape<X>::is_vec, int, bool>;

} // namespace detail

template <typename X, typename T = detail::IntegerOf<X>> constexpr detail::Verdict<X> any(X x) {
  return detail::count_set<T>(x) != 0;
}
template <typename X, typename T = detail::IntegerOf<X>> constexpr detail::Verdict<X> all(X x) {
  return detail::count_set<T>(x) == detail::count_v<X>;
}

template <typename A, typename B, typename C, typename T = detail::NumberOf<A, B, C>>
constexpr auto bitselect(A a, B b, C c) {
  return detail::map<T>(
      [](T zeros, T ones, T mask) {
        return detail::from_bits<T>((detail::to_bits(zeros) & ~detail::to_bits(mask)) |
                                    (detail::to_bits(ones) & detail::to_bits(mask)));
      },
      a, b, c);
}

template <typename A, typename B, typename C, typename T = detail::NumberOf<A, B>,
          typename Condition = detail::IntegerOf<C>, SCYTHE_IF(detail::conform_v<A, B, C>)>
constexpr auto select(A a, B b, C c) {
  return detail::map<T>(
      [](T if_false, T if_true, Condition condition) {
        return (detail::Shape<C>::is_vec ? detail::is_set(condition) : condition != 0) ? if_true
                                                                                       : if_false;
      },
      a, b, c);
}

SCYTHE_END_SYCL
