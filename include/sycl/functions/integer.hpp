// The integer functions, other than those that take floating-point numbers too.
#pragma once

#include <sycl/detail/elementwise_function.hpp>

SCYTHE_BEGIN_SYCL
namespace detail::scalar {

template <typename T> inline constexpr int width = 8 * sizeof(T);

template <typename T> constexpr bool is_negative(T x) { return std::is_signed_v<T> && top_bit(x); }

template <typename T> constexpr T extreme(bool negative) {
  return negative ? std::numeric_limits<T>::lowest() : (std::numeric_limits<T>::max)();
}

template <typename T> constexpr T abs_diff(T x, T y) {
  return static_cast<T>(x > y ? to_bits(x) - to_bits(y) : to_bits(y) - to_bits(x));
}

template <typename T> constexpr T add_sat(T x, T y) {
  const auto sum = static_cast<T>(to_bits(x) + to_bits(y));
  return (sum < x) == is_negative(y) ? sum : extreme<T>(is_negative(y));
}
template <typename T> constexpr T sub_sat(T x, T y) {
  const auto difference = static_cast<T>(to_bits(x) - to_bits(y));
  return (difference > x) == is_negative(y) ? difference : extreme<T>(!is_negative(y));
}

template <typename T> constexpr T hadd(T x, T y) { return (x & y) + ((x ^ y) >> 1); }
template <typename T> constexpr T rhadd(T x, T y) { return (x | y) - ((x ^ y) >> 1); }

template <typename T> constexpr int clz(T x) {
  if constexpr (width<T> == 64)
    return x == 0 ? 64 : __builtin_clzll(to_bits(x));
  else
    return x == 0 ? width<T> : __builtin_clz(to_bits(x)) - (32 - width<T>);
}
template <typename T> constexpr int ctz(T x) {
  if constexpr (width<T> == 64)
    return x == 0 ? 64 : __builtin_ctzll(to_bits(x));
  else
    return x == 0 ? width<T> : __builtin_ctz(to_bits(x));
}
template <typename T> constexpr int popcount(T x) {
  if constexpr (width<T> == 64)
    return __builtin_popcountll(to_bits(x));
  else
    return __builtin_popcount(to_bits(x));
}

template <typename T> constexpr T rotate(T x, T count) {
  const unsigned left = to_bits(count) % width<T>;
  return static_cast<T>(to_bits(x) << left | to_bits(x) >> (-left % width<T>));
}

template <typename T> constexpr T mul_lo(T x, T y) {
  return static_cast<T>(1U * to_bits(x) * to_bits(y));
}

template <typename T> constexpr T mul_hi(T x, T y) {
  if constexpr (width<T> < 64) {
    using Wide = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
    return static_cast<T>(Wide{x} * Wide{y} >> width<T>);
  } else {
    // By halves, because not every device has 128-bit integers.
    constexpr std::uint64_t low = 0xffffffff;
    const std::uint64_t a = to_bits(x), b = to_bits(y);
    const std::uint64_t middle = (a >> 32) * (b & low) + ((a & low) * (b & low) >> 32);
    const std::uint64_t carry = ((a & low) * (b >> 32) + (middle & low)) >> 32;
    const std::uint64_t high = (a >> 32) * (b >> 32) + (middle >> 32) + carry;
    return static_cast<T>(high - (is_negative(x) ? b : 0) - (is_negative(y) ? a : 0));
  }
}

template <typename T> constexpr T mad_lo(T a, T b, T c) {
  return static_cast<T>(to_bits(mul_lo(a, b)) + to_bits(c));
}
template <typename T> constexpr T mad_hi(T a, T b, T c) {
  return static_cast<T>(to_bits(mul_hi(a, b)) + to_bits(c));
}

template <typename T> constexpr T mad_sat(T a, T b, T c) {
  const T low = mad_lo(a, b, c);
  const auto high = static_cast<T>(mul_hi(a, b) + (to_bits(low) < to_bits(c)) - is_negative(c));
  const bool fits = high == static_cast<T>(is_negative(low) ? -1 : 0);
  return fits ? low : extreme<T>(is_negative(high));
}

} // namespace detail::scalar

#define SCYTHE_FUNCTION(name, arity)                                                               \
  SCYTHE_ELEMENTWISE(name, arity, IntegerOf, detail::scalar::name)
SCYTHE_FUNCTION(abs_diff, 2)
SCYTHE_FUNCTION(add_sat, 2)
SCYTHE_FUNCTION(sub_sat, 2)
SCYTHE_FUNCTION(hadd, 2)
SCYTHE_FUNCTION(rhadd, 2)
SCYTHE_FUNCTION(clz, 1)
SCYTHE_FUNCTION(ctz, 1)
SCYTHE_FUNCTION(popcount, 1)
SCYTHE_FUNCTION(rotate, 2)
SCYTHE_FUNCTION(mul_hi, 2)
SCYTHE_FUNCTION(mad_hi, 3)
SCYTHE_FUNCTION(mad_sat, 3)
#undef SCYTHE_FUNCTION

// A full multiplication is no slower than one of 24 bits.
SCYTHE_ELEMENTWISE(mul24, 2, IntegerOf, detail::scalar::mul_lo)
SCYTHE_ELEMENTWISE(mad24, 3, IntegerOf, detail::scalar::mad_lo)

template <typename High, typename Low, typename T = detail::IntegerOf<High>,
          typename = detail::IntegerOf<High, Low>, SCYTHE_IF(sizeof(T) <= 4)>
constexpr auto upsample(High hi, Low lo) {
  using Signed = detail::SignedOfSize<2 * sizeof(T)>;
  using Unsigned = std::make_unsigned_t<Signed>;
  return detail::map<std::conditional_t<std::is_signed_v<T>, Signed, Unsigned>>(
      [](T high, detail::BitsOf<T> low) {
        return Unsigned{detail::to_bits(high)} << 8 * sizeof(T) | low;
      },
      hi, lo);
}

SCYTHE_END_SYCL
