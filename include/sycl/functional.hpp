// Function objects, and what is known of them.
#pragma once

#include <sycl/detail/shape.hpp>
#include <sycl/detail/short_float.hpp>

#include <functional>

SCYTHE_BEGIN_SYCL

using std::bit_and, std::bit_or, std::bit_xor, std::multiplies, std::plus;

#define SCYTHE_FUNCTION_OBJECT(name, expression)                                                   \
  template <typename T = void> struct name {                                                       \
    constexpr T operator()(const T &x, const T &y) const { return static_cast<T>(expression); }    \
  };                                                                                               \
  template <> struct name<void> {                                                                  \
    using is_transparent = void;                                                                   \
    template <typename T, typename U> constexpr auto operator()(const T &x, const U &y) const {    \
      return expression;                                                                           \
    }                                                                                              \
  };

namespace detail {

/// `condition ? x : y`, element by element if the condition is an array.
template <typename Condition, typename T, typename U>
constexpr auto choose(const Condition &condition, const T &x, const U &y) {
  if constexpr (is_array_v<Condition>)
    return map<ElementOf<Widest<T, U>>>([](bool c, auto a, auto b) { return c ? a : b; }, condition,
                                        x, y);
  else
    return condition ? x : y;
}

} // namespace detail

SCYTHE_FUNCTION_OBJECT(logical_and, x &&y)
SCYTHE_FUNCTION_OBJECT(logical_or, x || y)
SCYTHE_FUNCTION_OBJECT(minimum, detail::choose(y < x, y, x))
SCYTHE_FUNCTION_OBJECT(maximum, detail::choose(x < y, y, x))
#undef SCYTHE_FUNCTION_OBJECT

namespace ext::oneapi {
using sycl::bit_and, sycl::bit_or, sycl::bit_xor, sycl::maximum, sycl::minimum, sycl::multiplies,
    sycl::plus;
} // namespace ext::oneapi

namespace detail {

/// The first seven are numbered as `scythe::abi::Combine` is.
enum class Operation { add, multiply, min, max, bit_and, bit_or, bit_xor, all, any, other };

template <Operation Kind, typename Operand, typename T>
inline constexpr Operation operation_if_for_v =
    std::is_void_v<Operand> || std::is_same_v<std::remove_cv_t<Operand>, std::remove_cv_t<T>>
        ? Kind
        : Operation::other;

/// What `Function` does to two values of type `T`.
template <typename Function, typename T> inline constexpr Operation operation_v = Operation::other;
template <typename Function, typename T>
inline constexpr Operation operation_v<const Function, T> = operation_v<Function, T>;
#define SCYTHE_OPERATION(Function, kind)                                                           \
  template <typename Operand, typename T>                                                          \
  inline constexpr Operation operation_v<Function<Operand>, T> =                                   \
      operation_if_for_v<Operation::kind, Operand, T>;
SCYTHE_OPERATION(plus, add)
SCYTHE_OPERATION(multiplies, multiply)
SCYTHE_OPERATION(minimum, min)
SCYTHE_OPERATION(maximum, max)
SCYTHE_OPERATION(bit_and, bit_and)
SCYTHE_OPERATION(bit_or, bit_or)
SCYTHE_OPERATION(bit_xor, bit_xor)
SCYTHE_OPERATION(logical_and, all)
SCYTHE_OPERATION(logical_or, any)
SCYTHE_OPERATION(std::logical_and, all)
SCYTHE_OPERATION(std::logical_or, any)
#undef SCYTHE_OPERATION

/// Tells `std::complex` and the extension's by a function of theirs, as <complex> is slow to
/// compile.
template <typename T, typename = T> inline constexpr bool is_complex_v = false;
template <typename T>
inline constexpr bool is_complex_v<T, decltype(proj(std::declval<T>()))> = true;

template <typename T> constexpr bool has_identity(Operation operation) {
  if (is_complex_v<T>)
    return operation <= Operation::multiply;
  if (operation <= Operation::max)
    return std::is_integral_v<T> || is_real_v<T>;
  if (operation <= Operation::bit_xor)
    return std::is_integral_v<T> || std::is_same_v<T, std::byte>;
  return operation != Operation::other && std::is_same_v<T, bool>;
}

template <Operation Kind, typename T> constexpr T identity() {
  using Limits = std::numeric_limits<T>;
  if constexpr (Kind == Operation::multiply || Kind == Operation::all)
    return T(1);
  else if constexpr (Kind == Operation::bit_and)
    return static_cast<T>(-1);
  else if constexpr (Kind == Operation::min)
    return Limits::has_infinity ? Limits::infinity() : (Limits::max)();
  else if constexpr (Kind == Operation::max)
    return Limits::has_infinity ? static_cast<T>(-Limits::infinity()) : Limits::lowest();
  else
    return T{};
}

template <Operation Kind, typename T, bool Known = has_identity<ElementOf<T>>(Kind)>
struct Identity {};
template <Operation Kind, typename T> struct Identity<Kind, T, true> {
  static constexpr T value = T(identity<Kind, ElementOf<T>>());
};

} // namespace detail

template <typename BinaryOperation, typename AccumulatorT>
struct known_identity : detail::Identity<detail::operation_v<BinaryOperation, AccumulatorT>,
                                         std::remove_cv_t<AccumulatorT>> {};

template <typename BinaryOperation, typename AccumulatorT>
inline constexpr AccumulatorT known_identity_v =
    known_identity<BinaryOperation, AccumulatorT>::value;

template <typename BinaryOperation, typename AccumulatorT>
struct has_known_identity
    : std::bool_constant<detail::has_identity<detail::ElementOf<std::remove_cv_t<AccumulatorT>>>(
          detail::operation_v<BinaryOperation, AccumulatorT>)> {};

template <typename BinaryOperation, typename AccumulatorT>
inline constexpr bool has_known_identity_v =
    has_known_identity<BinaryOperation, AccumulatorT>::value;

SCYTHE_END_SYCL
