// What `__scythe_reduce` is made of, on any target that has shuffles.
#pragma once

#include "support/scalar_types.hpp"

#include <bit>
#include <type_traits>

namespace scythe {

template <typename T> [[gnu::always_inline]] inline T combine(abi::Combine operation, T a, T b) {
  if constexpr (std::is_floating_point_v<T>) {
    switch (operation) {
    case abi::Combine::min:
      return __builtin_elementwise_minnum(a, b);
    case abi::Combine::max:
      return __builtin_elementwise_maxnum(a, b);
    default:
      return operation == abi::Combine::add ? a + b : a * b;
    }
  } else {
    switch (operation) {
    case abi::Combine::add:
      return Bits<T>(a) + Bits<T>(b);
    case abi::Combine::multiply:
      return Bits<T>(a) * Bits<T>(b);
    case abi::Combine::min:
      return a < b ? a : b;
    case abi::Combine::max:
      return a < b ? b : a;
    case abi::Combine::bit_and:
      return a & b;
    case abi::Combine::bit_or:
      return a | b;
    default:
      return a ^ b;
    }
  }
}

/// Before each step, lanes that are equal modulo twice the distance hold the same partial result,
/// so any one of them that is `present` can stand for the partner.
template <typename T>
[[gnu::always_inline]] inline T reduce_among(std::uint32_t present, std::uint32_t lane,
                                             std::uint32_t size, T value, abi::Combine operation,
                                             auto shuffle) {
  std::uint32_t class_of_zero = 1;
#pragma nounroll
  for (std::uint32_t distance = size / 2; distance > 0; distance /= 2) {
    const std::uint32_t partners = present & class_of_zero
                                                 << ((lane ^ distance) & (2 * distance - 1));
    const T other = shuffle(value, std::countr_zero(partners));
    if (partners != 0)
      value = combine(operation, value, other);
    class_of_zero |= class_of_zero << distance;
  }
  return value;
}

} // namespace scythe
