// IEEE 754 binary16.
#pragma once

#include <scythe/abi/builtins.hpp>
#include <sycl/detail/short_float.hpp>

SCYTHE_BEGIN_SYCL
namespace detail::short_floats {

struct Binary16 {
  static constexpr int mantissa_bits = 10;
  static constexpr bool is_dominant = false;

  static constexpr std::uint16_t narrow(float value) noexcept {
    return __builtin_is_constant_evaluated() ? encode(value) : __scythe_float_to_half(value);
  }
  static constexpr std::uint16_t narrow(double value) noexcept {
    return __builtin_is_constant_evaluated() ? encode(value) : __scythe_double_to_half(value);
  }
  static constexpr float widen(std::uint16_t bits) noexcept {
    return __builtin_is_constant_evaluated() ? decode(bits) : __scythe_half_to_float(bits);
  }

  // The same conversions, for constant expressions.

  static constexpr std::uint16_t encode(double value) noexcept {
    const unsigned sign = top_bit(value) ? 0x8000 : 0;
    if (__builtin_isnan(value))
      return sign | 0x7e00;
    const double magnitude = sign != 0 ? -value : value;
    if (magnitude >= 65520)
      return sign | 0x7c00;

    // Measure the magnitude in units of its last place.
    double units = magnitude * 0x1p24;
    unsigned doublings = 0;
    while (units >= 2048) {
      units /= 2;
      ++doublings;
    }
    const auto whole = static_cast<unsigned>(units);
    const bool up = units - whole > 0.5 || (units - whole == 0.5 && whole % 2 == 1);
    return sign | ((doublings << 10) + whole + up);
  }

  static constexpr float decode(std::uint16_t bits) noexcept {
    const std::uint32_t sign = (bits & 0x8000U) << 16;
    const std::uint32_t magnitude = bits & 0x7fffU;
    if (magnitude < 0x400)
      return from_bits<float>(sign | to_bits(static_cast<float>(magnitude) * 0x1p-24F));
    const std::uint32_t rebias = magnitude < 0x7c00 ? 127 - 15 : 255 - 31;
    return from_bits<float>(sign | ((magnitude << 13) + (rebias << 23)));
  }
};

} // namespace detail::short_floats

using half = detail::ShortFloat<detail::short_floats::Binary16>;

SCYTHE_END_SYCL
