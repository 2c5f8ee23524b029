// The upper half of a `float`: its range, with eight bits of precision.
#pragma once

#include <sycl/detail/features.hpp>
#include <sycl/detail/short_float.hpp>

SCYTHE_BEGIN_SYCL
namespace detail::short_floats {

struct Brain16 {
  static constexpr int mantissa_bits = 7;
  static constexpr bool is_dominant = true;

  static constexpr std::uint16_t narrow(float value) noexcept {
    if (!__builtin_is_constant_evaluated() &&
        device_has_feature<scythe::abi::Feature::bfloat16_conversion>())
      return __scythe_float_to_bfloat16(value);
    const std::uint32_t bits = to_bits(value);
    const std::uint32_t to_nearest_even = 0x7fff + (bits >> 16 & 1);
    return __builtin_isnan(value) ? 0x7fc0 : (bits + to_nearest_even) >> 16;
  }
  static constexpr std::uint16_t narrow(double value) noexcept {
    return narrow(static_cast<float>(value));
  }
  static constexpr float widen(std::uint16_t bits) noexcept {
    return from_bits<float>(std::uint32_t{bits} << 16);
  }
};

} // namespace detail::short_floats

namespace ext::oneapi {
using bfloat16 = sycl::detail::ShortFloat<sycl::detail::short_floats::Brain16>;
} // namespace ext::oneapi

SCYTHE_END_SYCL
