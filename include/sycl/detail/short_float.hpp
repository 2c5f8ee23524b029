// Floating-point numbers of 16 bits, whose arithmetic goes through `float`.
#pragma once

#include <sycl/bit_cast.hpp>

#include <functional>
#include <iosfwd>
#include <limits>

SCYTHE_BEGIN_SYCL
namespace detail {

// In a namespace with no functions, so that argument-dependent lookup finds nothing that could
// clash with a program's own `max` or `exp`.
namespace short_floats {
template <typename Format> class ShortFloat;
} // namespace short_floats
using short_floats::ShortFloat;

template <typename T> inline constexpr bool is_short_float_v = false;
template <typename Format> inline constexpr bool is_short_float_v<ShortFloat<Format>> = true;

template <typename T>
inline constexpr bool is_real_v = std::is_floating_point_v<T> || is_short_float_v<T>;

/// The type that arithmetic on `T` is done in.
template <typename T> using Working = std::conditional_t<is_short_float_v<T>, float, T>;

/// `Format` has the conversions `narrow` and `widen`, the number of `mantissa_bits`, and
/// `is_dominant`: whether arithmetic with any other type of number gives this type.
template <typename Format> class short_floats::ShortFloat {
  template <typename T>
  static constexpr bool mixes_with =
      std::is_arithmetic_v<T> ||
      (Format::is_dominant && is_short_float_v<T> && !std::is_same_v<T, ShortFloat>);

  template <typename T>
  using Mixed =
      std::conditional_t<std::is_floating_point_v<T> && !Format::is_dominant, T, ShortFloat>;

public:
  ShortFloat() = default;
  constexpr ShortFloat(float value) noexcept : bits_(Format::narrow(value)) {}
  template <typename T, SCYTHE_IF(std::is_same_v<T, double>)>
  constexpr ShortFloat(T value) noexcept : bits_(Format::narrow(value)) {}
  template <typename Other>
  constexpr ShortFloat(ShortFloat<Other> value) noexcept : ShortFloat(float{value}) {}

  constexpr operator float() const noexcept { return Format::widen(bits_); }

#define SCYTHE_BINARY(op, Same, Different)                                                         \
  friend constexpr Same operator op(ShortFloat lhs, ShortFloat rhs) noexcept {                     \
    return float{lhs} op float{rhs};                                                               \
  }                                                                                                \
  template <typename T, SCYTHE_IF(mixes_with<T>)>                                                  \
  friend constexpr Different operator op(ShortFloat lhs, T rhs) noexcept {                         \
    return float{lhs} op static_cast<Working<T>>(rhs);                                             \
  }                                                                                                \
  template <typename T, SCYTHE_IF(mixes_with<T>)>                                                  \
  friend constexpr Different operator op(T lhs, ShortFloat rhs) noexcept {                         \
    return static_cast<Working<T>>(lhs) op float{rhs};                                             \
  }
#define SCYTHE_ARITHMETIC(op)                                                                      \
  SCYTHE_BINARY(op, ShortFloat, Mixed<T>)                                                          \
  template <typename T = float>                                                                    \
  constexpr auto operator op## = (const T &rhs) noexcept -> decltype(*this = *this op rhs) {       \
    return *this = *this op rhs;                                                                   \
  }
  SCYTHE_ARITHMETIC(+)
  SCYTHE_ARITHMETIC(-)
  SCYTHE_ARITHMETIC(*)
  SCYTHE_ARITHMETIC(/)
  SCYTHE_BINARY(==, bool, bool)
  SCYTHE_BINARY(!=, bool, bool)
  SCYTHE_BINARY(<, bool, bool)
  SCYTHE_BINARY(>, bool, bool)
  SCYTHE_BINARY(<=, bool, bool)
  SCYTHE_BINARY(>=, bool, bool)
#undef SCYTHE_ARITHMETIC
#undef SCYTHE_BINARY

  constexpr ShortFloat operator+() const noexcept { return *this; }
  constexpr ShortFloat operator-() const noexcept { return from_bits<ShortFloat>(bits_ ^ 0x8000U); }
  constexpr ShortFloat &operator++() noexcept { return *this += 1; }
  constexpr ShortFloat &operator--() noexcept { return *this -= 1; }
  constexpr ShortFloat operator++(int) noexcept { return replace(*this + 1); }
  constexpr ShortFloat operator--(int) noexcept { return replace(*this - 1); }

  template <typename Char, typename Traits>
  friend std::basic_ostream<Char, Traits> &operator<<(std::basic_ostream<Char, Traits> &out,
                                                      ShortFloat value) {
    return out << float{value};
  }
  template <typename Char, typename Traits>
  friend std::basic_istream<Char, Traits> &operator>>(std::basic_istream<Char, Traits> &in,
                                                      ShortFloat &value) {
    double read = 0;
    in >> read;
    value = read;
    return in;
  }

private:
  constexpr ShortFloat replace(ShortFloat next) noexcept {
    const ShortFloat previous = *this;
    *this = next;
    return previous;
  }

  std::uint16_t bits_;
};

} // namespace detail
SCYTHE_END_SYCL

template <typename Format> struct std::hash<sycl::detail::ShortFloat<Format>> {
  std::size_t operator()(sycl::detail::ShortFloat<Format> value) const noexcept {
    return std::hash<float>()(value);
  }
};

template <typename Format>
class std::numeric_limits<sycl::detail::ShortFloat<Format>> : public std::numeric_limits<float> {
  using T = sycl::detail::ShortFloat<Format>;
  static constexpr int mantissa = Format::mantissa_bits;
  static constexpr int bias = (1 << (14 - mantissa)) - 1;
  static constexpr int infinite = 2 * bias + 1;

  static constexpr T make(int biased_exponent, int fraction = 0) noexcept {
    return sycl::detail::from_bits<T>((biased_exponent << mantissa) + fraction);
  }
  static constexpr int decimal(int binary_digits) noexcept { return binary_digits * 301 / 1000; }

public:
  static constexpr int digits = mantissa + 1;
  static constexpr int digits10 = decimal(mantissa);
  static constexpr int max_digits10 = decimal(digits) + 2;
  static constexpr int min_exponent = 2 - bias;
  static constexpr int min_exponent10 = -decimal(bias - 1);
  static constexpr int max_exponent = bias + 1;
  static constexpr int max_exponent10 = decimal(bias + 1);

  static constexpr T(min)() noexcept { return make(1); }
  static constexpr T(max)() noexcept { return make(infinite, -1); }
  static constexpr T lowest() noexcept { return -make(infinite, -1); }
  static constexpr T epsilon() noexcept { return make(bias - mantissa); }
  static constexpr T round_error() noexcept { return make(bias - 1); }
  static constexpr T infinity() noexcept { return make(infinite); }
  static constexpr T quiet_NaN() noexcept { return make(infinite, 1 << (mantissa - 1)); }
  static constexpr T signaling_NaN() noexcept { return make(infinite, 1 << (mantissa - 2)); }
  static constexpr T denorm_min() noexcept { return make(0, 1); }
};
