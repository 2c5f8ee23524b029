// The operators of `vec`, swizzles and `marray`.
//
// They are as general as templates can be, so that an operator of the program's own always wins.
#pragma once

#include <sycl/detail/shape.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

template <typename Operand, typename Array>
inline constexpr bool is_operand_for_v = std::is_convertible_v<const Operand &, ElementOf<Array>> ||
                                         std::is_same_v<Value<Operand>, Value<Array>>;

template <typename A, typename B, typename Array = Widest<A, B>>
using CommonElement =
    std::enable_if_t<is_array_v<Array> && is_operand_for_v<A, Array> && is_operand_for_v<B, Array>,
                     ElementOf<Array>>;

template <typename T> inline constexpr bool is_writable_v = is_array_v<T>;
template <typename Vec, int... Indices>
inline constexpr bool is_writable_v<Swizzle<Vec, Indices...>> =
    Swizzle<Vec, Indices...>::is_writable;
template <typename Vec, int... Indices>
inline constexpr bool is_writable_v<const Swizzle<Vec, Indices...>> =
    Swizzle<Vec, Indices...>::is_writable;

/// The array that `Reference` refers to, if it can be assigned to.
template <typename Reference>
using Writable =
    std::enable_if_t<is_writable_v<std::remove_reference_t<Reference>>, std::decay_t<Reference>>;

namespace arrays {

/// Deriving from this brings the operators into argument-dependent lookup.
/// `Element` keeps the bases of nested arrays distinct, so that they take no room.
template <typename Element> struct WithOperators {};

#define SCYTHE_BINARY(op, Result, convert)                                                         \
  template <typename A, typename B, typename T = CommonElement<A, B>,                              \
            typename = decltype(std::declval<T>() op std::declval<T>())>                           \
  constexpr auto operator op(const A &lhs, const B &rhs) {                                         \
    using Array [[maybe_unused]] = Widest<A, B>;                                                   \
    return detail::map<Result>([](T x, T y) { return convert<Result>(x op y); }, lhs, rhs);        \
  }
#define SCYTHE_ARITHMETIC(op)                                                                      \
  SCYTHE_BINARY(op, T, static_cast)                                                                \
  template <typename A, typename B = Value<Writable<A>>, typename = Writable<A>>                   \
  constexpr auto operator op## = (A && lhs, const B &rhs)->decltype(lhs = lhs op rhs) {            \
    return lhs = lhs op rhs;                                                                       \
  }
SCYTHE_ARITHMETIC(+)
SCYTHE_ARITHMETIC(-)
SCYTHE_ARITHMETIC(*)
SCYTHE_ARITHMETIC(/)
SCYTHE_ARITHMETIC(%)
SCYTHE_ARITHMETIC(&)
SCYTHE_ARITHMETIC(|)
SCYTHE_ARITHMETIC(^)
SCYTHE_ARITHMETIC(<<)
SCYTHE_ARITHMETIC(>>)
SCYTHE_BINARY(&&, TruthFor<Array>, truth)
SCYTHE_BINARY(||, TruthFor<Array>, truth)
SCYTHE_BINARY(==, TruthFor<Array>, truth)
SCYTHE_BINARY(!=, TruthFor<Array>, truth)
SCYTHE_BINARY(<, TruthFor<Array>, truth)
SCYTHE_BINARY(>, TruthFor<Array>, truth)
SCYTHE_BINARY(<=, TruthFor<Array>, truth)
SCYTHE_BINARY(>=, TruthFor<Array>, truth)
#undef SCYTHE_ARITHMETIC
#undef SCYTHE_BINARY

#define SCYTHE_UNARY(op, Result, convert)                                                          \
  template <typename A, typename T = CommonElement<A, A>,                                          \
            typename = decltype(op std::declval<T>())>                                             \
  constexpr auto operator op(const A &operand) {                                                   \
    using Promoted = std::conditional_t<std::is_same_v<T, bool>, int, T>;                          \
    return detail::map<Result>([](Promoted x) { return convert<Result>(op x); }, operand);         \
  }
SCYTHE_UNARY(+, T, static_cast)
SCYTHE_UNARY(-, T, static_cast)
SCYTHE_UNARY(~, T, static_cast)
SCYTHE_UNARY(!, TruthFor<A>, truth)
#undef SCYTHE_UNARY

#define SCYTHE_STEP(op, assignment)                                                                \
  template <typename A, typename T = ElementOf<Writable<A>>,                                       \
            typename = decltype(op std::declval<T &>())>                                           \
  constexpr decltype(auto) operator op(A &&operand) {                                              \
    return operand assignment T(1);                                                                \
  }                                                                                                \
  template <typename A, typename T = ElementOf<Writable<A>>,                                       \
            typename = decltype(op std::declval<T &>())>                                           \
  constexpr auto operator op(A &&operand, int) {                                                   \
    const Value<Writable<A>> previous = operand;                                                   \
    op operand;                                                                                    \
    return previous;                                                                               \
  }
SCYTHE_STEP(++, +=)
SCYTHE_STEP(--, -=)
#undef SCYTHE_STEP

} // namespace arrays
} // namespace detail
SCYTHE_END_SYCL
