// One view of scalars, `vec`, swizzles and `marray`, so that element-wise code is written once.
#pragma once

#include <sycl/detail/config.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

SCYTHE_BEGIN_SYCL

template <typename DataT, int NumElements> class vec;
template <typename DataT, std::size_t NumElements> class marray;

namespace detail {

// Holds nothing that argument-dependent lookup should not find.
namespace arrays {
template <typename Vec, int... Indices> class Swizzle;
} // namespace arrays
using arrays::Swizzle;

template <typename T> struct Shape {
  /// Zero for a scalar.
  static constexpr std::size_t size = 0;
  static constexpr bool is_vec = false;
  using Element = T;
  /// The same shape with another type of element.
  template <typename U> using Of = U;
};

template <typename T, int N> struct Shape<vec<T, N>> {
  static constexpr std::size_t size = N;
  static constexpr bool is_vec = true;
  using Element = T;
  template <typename U> using Of = vec<U, N>;
};

template <typename Vec, int... Indices>
struct Shape<Swizzle<Vec, Indices...>> : Shape<vec<typename Vec::value_type, sizeof...(Indices)>> {
};

template <typename T, std::size_t N> struct Shape<marray<T, N>> {
  static constexpr std::size_t size = N;
  static constexpr bool is_vec = false;
  using Element = T;
  template <typename U> using Of = marray<U, N>;
};

template <typename T> using ElementOf = typename Shape<T>::Element;
template <typename T> inline constexpr bool is_array_v = Shape<T>::size != 0;
template <typename T> inline constexpr std::size_t count_v = is_array_v<T> ? Shape<T>::size : 1;

template <typename First, typename... Rest> struct WidestOf {
  using Type = First;
};
template <typename First, typename Second, typename... Rest>
struct WidestOf<First, Second, Rest...>
    : WidestOf<std::conditional_t<(Shape<Second>::size > Shape<First>::size), Second, First>,
               Rest...> {};

/// The first operand with the most elements. It gives the result its shape.
template <typename... Operands> using Widest = typename WidestOf<Operands...>::Type;

/// What an element-wise operation returns if each element is a `T`.
template <typename T, typename... Operands>
using Mapped = typename Shape<Widest<Operands...>>::template Of<T>;

/// `T` itself, or for a swizzle the `vec` that holds its elements.
template <typename T> using Value = typename Shape<T>::template Of<ElementOf<T>>;

/// Whether each operand is as wide as the widest, or a single value to be used for all elements.
template <typename... Operands>
inline constexpr bool conform_v =
    ((count_v<Operands> == 1 || count_v<Operands> == count_v<Widest<Operands...>>) && ...);

template <std::size_t Size>
using SignedOfSize =
    std::conditional_t<(Size <= 2), std::conditional_t<Size == 1, std::int8_t, std::int16_t>,
                       std::conditional_t<Size == 4, std::int32_t, std::int64_t>>;

/// An element of the result of a comparison. For a `vec` it is an integer, and -1 is true.
template <typename Operand>
using TruthFor =
    std::conditional_t<Shape<Operand>::is_vec, SignedOfSize<sizeof(ElementOf<Operand>)>, bool>;

template <typename Truth> constexpr Truth truth(bool value) noexcept {
  return static_cast<Truth>(value ? -1 : 0);
}

/// Element `index` of an operand, or its only value.
template <typename T> constexpr decltype(auto) element(const T &operand, std::size_t index) {
  if constexpr (is_array_v<T>)
    return operand[Shape<T>::size == 1 ? 0 : index];
  else
    return operand;
}

/// A copy of a `vec`, or any other operand as it is. Only a read of the whole `vec` tells the
/// compiler of its alignment, and so becomes a single wide load.
template <typename T> constexpr const T &loaded(const T &operand) {
  return operand; // NOLINT(bugprone-return-const-ref-from-parameter): used within the expression.
}
template <typename T, int N> constexpr vec<T, N> loaded(const vec<T, N> &operand) {
  return operand;
}
template <typename Vec, int... Indices>
constexpr auto loaded(const Swizzle<Vec, Indices...> &operand) {
  return operand.values();
}

template <typename Body, std::size_t... Index>
constexpr void repeat(const Body &body, std::index_sequence<Index...>) {
  (body(Index), ...);
}

/// Calls `body(0)` to `body(Count - 1)`. A short array must never be indexed by a variable, or it
/// cannot live in registers.
template <std::size_t Count, typename Body> constexpr void repeat(const Body &body) {
  if constexpr (Count <= 16) {
    detail::repeat(body, std::make_index_sequence<Count>());
  } else {
    for (std::size_t index = 0; index < Count; ++index)
      body(index);
  }
}

/// Applies `function` to corresponding elements, and converts each result to `T`.
template <typename T, typename Function, typename... Operands>
constexpr Mapped<T, Operands...> map(const Function &function, const Operands &...operands) {
  using Result = Mapped<T, Operands...>;
  if constexpr (is_array_v<Result>) {
    Result result{};
    [&](const auto &...values) {
      detail::repeat<Shape<Result>::size>([&](std::size_t i) {
        result[i] = static_cast<T>(function(detail::element(values, i)...));
      });
    }(detail::loaded(operands)...);
    return result;
  } else {
    return static_cast<T>(function(operands...));
  }
}

/// Whether `Parts`, laid end to end, make `Count` elements of type `T`.
template <typename T, std::size_t Count, typename... Parts>
inline constexpr bool concatenates_v = (count_v<Parts> + ... + 0) == Count &&
                                       (std::is_convertible_v<const ElementOf<Parts> &, T> && ...);

template <typename T, typename... Parts> constexpr void concatenate(T *out, const Parts &...parts) {
  const auto append = [&out](const auto &part) {
    detail::repeat<count_v<std::decay_t<decltype(part)>>>(
        [&](std::size_t i) { *out++ = static_cast<T>(detail::element(part, i)); });
  };
  (append(detail::loaded(parts)), ...);
}

/// What an array converts to: its element if it has just one.
struct NotAScalar {};
template <typename T, std::size_t Count>
using ScalarIfSingle = std::conditional_t<Count == 1, T, NotAScalar>;

} // namespace detail
SCYTHE_END_SYCL
