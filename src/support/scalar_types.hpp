// From the `abi::Scalar` that a builtin is given to a C++ type.
#pragma once

#include <scythe/abi/builtins.hpp>

#include <type_traits>

namespace scythe {

/// The unsigned integer as wide as `T`.
template <typename T> using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

/// Calls `function` with a zero of the type that `type` names.
[[gnu::always_inline]] inline auto with_type(abi::Scalar type, auto function) {
  switch (type) {
  case abi::Scalar::i32:
    return function(std::int32_t{});
  case abi::Scalar::u32:
    return function(std::uint32_t{});
  case abi::Scalar::i64:
    return function(std::int64_t{});
  case abi::Scalar::u64:
    return function(std::uint64_t{});
  case abi::Scalar::f32:
    return function(float{});
  default:
    return function(double{});
  }
}

} // namespace scythe
