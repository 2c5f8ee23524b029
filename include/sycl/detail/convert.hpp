// Conversions between numbers under a chosen rounding mode.
#pragma once

#include <sycl/detail/libm.hpp>
#include <sycl/detail/short_float.hpp>

SCYTHE_BEGIN_SYCL

enum class rounding_mode { automatic, rte, rtz, rtp, rtn };

namespace detail {

/// The next value above or below `x`, which is not a NaN.
template <typename T> constexpr T neighbour(T x, bool above) noexcept {
  if (x == 0)
    return above ? std::numeric_limits<T>::denorm_min() : -std::numeric_limits<T>::denorm_min();
  return from_bits<T>(above != top_bit(x) ? to_bits(x) + 1 : to_bits(x) - 1);
}

/// The sign of `rounded - exact`, where `rounded` is `exact` converted to the nearest value.
template <typename Rounded, typename From>
constexpr int rounding_error(Rounded rounded, From exact) {
  if constexpr (std::is_integral_v<From>) {
    // Rounding may have left the integer's range.
    using Limits = std::numeric_limits<From>;
    if (rounded >= 2 * static_cast<Rounded>(From{1} << (Limits::digits - 1)))
      return 1;
    if (rounded < static_cast<Rounded>(Limits::lowest()))
      return -1;
  }
  const auto back = static_cast<From>(rounded);
  return (back > exact) - (back < exact);
}

template <rounding_mode Mode, typename Rounded> Rounded round_to_whole(Rounded x) noexcept {
  if constexpr (Mode == rounding_mode::rte)
    return libm::rint(x);
  else if constexpr (Mode == rounding_mode::rtp)
    return libm::ceil(x);
  else
    return libm::floor(x);
}

template <typename To, rounding_mode Mode, typename From> constexpr To convert(From value) {
  constexpr rounding_mode natural = is_real_v<To> ? rounding_mode::rte : rounding_mode::rtz;

  if constexpr (std::is_enum_v<From>) {
    return convert<To, Mode>(static_cast<std::underlying_type_t<From>>(value));
  } else if constexpr (std::is_enum_v<To>) {
    return static_cast<To>(convert<std::underlying_type_t<To>, Mode>(value));
  } else if constexpr (Mode == rounding_mode::automatic) {
    // Even to an integer: the default is that of the type converted from.
    return convert<To, rounding_mode::rte>(value);
  } else if constexpr (Mode == natural || std::is_same_v<From, bool> ||
                       !(is_real_v<To> || is_real_v<From>)) {
    return static_cast<To>(value);
  } else if constexpr (!is_real_v<To>) {
    return static_cast<To>(round_to_whole<Mode, Working<From>>(value));
  } else {
    const auto nearest = static_cast<To>(value);
    const int error = rounding_error<Working<To>, Working<From>>(nearest, value);
    const bool up = Mode == rounding_mode::rtp || (Mode == rounding_mode::rtz && top_bit(nearest));
    return (up ? error < 0 : error > 0) ? neighbour(nearest, up) : nearest;
  }
}

} // namespace detail
SCYTHE_END_SYCL
