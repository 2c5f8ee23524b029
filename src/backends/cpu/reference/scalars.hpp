// Arithmetic on the 64-bit operands of builtins.
#pragma once

#include "support/scalar_types.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <type_traits>

namespace scythe::backend::cpu {

template <typename T> T from_bits(std::uint64_t bits) {
  return std::bit_cast<T>(static_cast<Bits<T>>(bits));
}

template <typename T> Bits<T> to_bits(T value) { return std::bit_cast<Bits<T>>(value); }

/// Integers wrap around.
template <typename T> Bits<T> combine(abi::Combine operation, Bits<T> left, Bits<T> right) {
  constexpr bool is_float = std::is_floating_point_v<T>;
  const T a = from_bits<T>(left);
  const T b = from_bits<T>(right);
  switch (operation) {
  case abi::Combine::add:
    return is_float ? to_bits<T>(a + b) : left + right;
  case abi::Combine::multiply:
    return is_float ? to_bits<T>(a * b) : left * right;
  case abi::Combine::min:
    return to_bits(is_float ? static_cast<T>(std::fmin(a, b)) : std::min(a, b));
  case abi::Combine::max:
    return to_bits(is_float ? static_cast<T>(std::fmax(a, b)) : std::max(a, b));
  case abi::Combine::bit_and:
    return left & right;
  case abi::Combine::bit_or:
    return left | right;
  case abi::Combine::bit_xor:
    return left ^ right;
  }
  std::abort();
}

} // namespace scythe::backend::cpu
