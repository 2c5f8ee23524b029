// Reads the bits of one type as another.
#pragma once

#include <sycl/detail/config.hpp>

#include <cstdint>
#include <type_traits>

SCYTHE_BEGIN_SYCL

template <typename To, typename From,
          SCYTHE_IF(sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To> &&
                    std::is_trivially_copyable_v<From>)>
constexpr To bit_cast(const From &from) noexcept {
  return __builtin_bit_cast(To, from);
}

namespace detail {

/// The unsigned integer that is as wide as `T`.
template <typename T>
using BitsOf = std::conditional_t<(sizeof(T) <= 2),
                                  std::conditional_t<sizeof(T) == 1, std::uint8_t, std::uint16_t>,
                                  std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>;

template <typename T> constexpr BitsOf<T> to_bits(T value) noexcept {
  return __builtin_bit_cast(BitsOf<T>, value);
}

/// Ignores the bits that `T` has no room for.
template <typename T> constexpr T from_bits(std::uint64_t bits) noexcept {
  return __builtin_bit_cast(T, static_cast<BitsOf<T>>(bits));
}

template <typename T> constexpr bool top_bit(T value) noexcept {
  return to_bits(value) >> (8 * sizeof(T) - 1) != 0;
}

} // namespace detail
SCYTHE_END_SYCL
