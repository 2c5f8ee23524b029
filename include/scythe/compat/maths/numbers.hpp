// Extremes, powers, norms and comparisons, on numbers and on short vectors of them.
#pragma once

#include <scythe/compat/intrinsics/bits.hpp>
#include <sycl/builtins.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/marray.hpp>
#include <sycl/vec.hpp>

#include <functional>

namespace scythe::compat {
namespace numbers {

template <typename T> struct Shape {
  static constexpr bool is_vector = false;
};
template <typename T, int Size> struct Shape<sycl::vec<T, Size>> {
  static constexpr bool is_vector = true;
  template <typename U> using With = sycl::vec<U, Size>;
};
template <typename T, std::size_t Size> struct Shape<sycl::marray<T, Size>> {
  static constexpr bool is_vector = true;
  template <typename U> using With = sycl::marray<U, Size>;
};

/// `function` of numbers, or of each place of vectors.
template <typename Function, typename T, typename... Others>
auto each(const Function &function, const T &first, const Others &...others) {
  if constexpr (Shape<T>::is_vector) {
    typename Shape<T>::template With<decltype(function(first[0], others[0]...))> result;
    for (int i = 0; i < static_cast<int>(T::size()); ++i)
      result[i] = function(first[i], others[i]...);
    return result;
  } else {
    return function(first, others...);
  }
}

template <typename T>
inline constexpr bool is_number =
    std::is_arithmetic_v<T> || std::is_enum_v<T> || sycl::detail::is_short_float_v<T>;

/// The type in which two numbers are compared.
template <typename A, typename B, SCYTHE_IF(is_number<A> &&is_number<B>)>
using Common =
    typename std::conditional_t<sycl::detail::is_short_float_v<A> ||
                                    sycl::detail::is_short_float_v<B>,
                                std::decay<decltype(A() + B())>, std::common_type<A, B>>::type;

template <typename T> bool is_nan(T value) {
  if constexpr (sycl::detail::is_real_v<T>)
    return __builtin_isnan(static_cast<sycl::detail::Working<T>>(value));
  else
    return false;
}

/// As on NVIDIA's hardware, a NaN loses to any number and -0 is less than +0.
template <bool Greatest, typename T> T extreme(T a, T b) {
  if constexpr (sycl::detail::is_real_v<T>) {
    using sycl::detail::to_bits;
    if constexpr (std::is_floating_point_v<T>)
      if (has_warp_instructions())
        return Greatest ? sycl::fmax(a, b) : sycl::fmin(a, b);
    const auto of_equals = Greatest ? to_bits(a) & to_bits(b) : to_bits(a) | to_bits(b);
    if (a == b)
      return sycl::detail::from_bits<T>(of_equals);
  }
  return (Greatest ? a < b : b < a) || numbers::is_nan(a) ? b : a;
}

template <bool Greatest, typename A, typename B> auto extreme_or_nan(const A &a, const B &b) {
  return numbers::each(
      [](auto x, auto y) {
        using T = Common<decltype(x), decltype(y)>;
        return numbers::is_nan(x) || numbers::is_nan(y) ? std::numeric_limits<T>::quiet_NaN()
                                                        : numbers::extreme<Greatest, T>(x, y);
      },
      a, b);
}

/// A comparison with a NaN gives `IfUnordered`, even that for inequality.
template <bool IfUnordered, typename T, typename Test>
auto compare(const T &a, const T &b, const Test &test) {
  return numbers::each(
      [&](auto x, auto y) {
        const bool holds = numbers::is_nan(x) || numbers::is_nan(y) ? IfUnordered : test(x, y);
        return std::conditional_t<Shape<T>::is_vector, decltype(x), bool>(holds);
      },
      a, b);
}

} // namespace numbers

template <typename A, typename B> numbers::Common<A, B>(min)(A a, B b) {
  return numbers::extreme<false, numbers::Common<A, B>>(a, b);
}
template <typename A, typename B> numbers::Common<A, B>(max)(A a, B b) {
  return numbers::extreme<true, numbers::Common<A, B>>(a, b);
}

// `__hmin_nan` and `__hmax_nan`.
template <typename A, typename B = A> auto fmin_nan(A a, B b) {
  return numbers::extreme_or_nan<false>(a, b);
}
template <typename A, typename B = A> auto fmax_nan(A a, B b) {
  return numbers::extreme_or_nan<true>(a, b);
}

/// A NaN gives `low`, as in `__saturatef`.
template <typename T> T clamp(T value, T low, T high) {
  return numbers::each(
      [](auto x, auto from, auto to) { return x > from ? (x < to ? x : to) : from; }, value, low,
      high);
}

/// A NaN stays.
template <typename T> T relu(T value) {
  return numbers::each([](auto x) { return x <= decltype(x){} ? decltype(x){} : x; }, value);
}

/// `__hisnan2`: 1 for each NaN, and 0 for each number.
template <typename T, SCYTHE_IF(numbers::Shape<T>::is_vector)> T isnan(T pair) {
  return numbers::each([](auto x) { return decltype(x)(numbers::is_nan(x)); }, pair);
}

// Of numbers, these give a `bool`. Of pairs they give a pair of 1 or 0, whether both hold, or a
// word with all the bits of each half set or clear.
#define SCYTHE_COMPARISONS(name, if_unordered)                                                     \
  template <typename T, typename Test> auto name(T a, T b, Test test) {                            \
    return numbers::compare<if_unordered>(a, b, test);                                             \
  }                                                                                                \
  template <typename T, typename Test> unsigned name##_mask(T a, T b, Test test) {                 \
    static_assert(T::size() == 2, "this comparison takes pairs");                                  \
    return (compat::name(a[0], b[0], test) ? 0xffffU : 0) |                                        \
           (compat::name(a[1], b[1], test) ? 0xffff0000U : 0);                                     \
  }                                                                                                \
  template <typename T, typename Test> bool name##_both(T a, T b, Test test) {                     \
    return compat::name##_mask(a, b, test) == ~0U;                                                 \
  }
SCYTHE_COMPARISONS(compare, false)
SCYTHE_COMPARISONS(unordered_compare, true)
#undef SCYTHE_COMPARISONS

/// In the type of `base`, or in `double` if that is no floating-point type.
template <typename T, typename U> auto pow(T base, U exponent) {
  using Real = std::conditional_t<std::is_floating_point_v<T>, T, double>;
  if constexpr (std::is_same_v<U, int>)
    return sycl::pown(static_cast<Real>(base), exponent);
  else
    return sycl::pow(static_cast<Real>(base), static_cast<Real>(exponent));
}

template <typename T> T cbrt(T value) { return sycl::cbrt(value); }

/// `norm`. The squares neither overflow nor vanish.
template <typename T> T length(const T *values, int count) {
  T largest = 0;
  for (int i = 0; i < count; ++i)
    largest = sycl::fmax(largest, sycl::fabs(values[i]));
  if (sycl::isinf(largest))
    return largest;
  // Scaling by a power of two is exact.
  const int exponent = largest == 0 ? 0 : sycl::ilogb(largest);
  T sum = 0;
  for (int i = 0; i < count; ++i) {
    const T scaled = sycl::ldexp(values[i], -exponent);
    sum += scaled * scaled;
  }
  return sycl::ldexp(sycl::sqrt(sum), exponent);
}

inline float fast_length(const float *values, int count) {
  float sum = 0;
  for (int i = 0; i < count; ++i)
    sum += values[i] * values[i];
  return sycl::sqrt(sum);
}

} // namespace scythe::compat
