// Names a C++ type to the builtins that take a 64-bit operand.
#pragma once

#include <scythe/abi/builtins.hpp>
#include <sycl/bit_cast.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

template <typename T> constexpr scythe::abi::Scalar scalar_type() {
  using scythe::abi::Scalar;
  static_assert(sizeof(T) == 4 || sizeof(T) == 8);
  if (std::is_floating_point_v<T>)
    return sizeof(T) == 4 ? Scalar::f32 : Scalar::f64;
  if (std::is_signed_v<T>)
    return sizeof(T) == 4 ? Scalar::i32 : Scalar::i64;
  return sizeof(T) == 4 ? Scalar::u32 : Scalar::u64;
}

/// A variable, so that even unoptimised code passes a constant.
template <typename T> inline constexpr scythe::abi::Scalar scalar_type_v = scalar_type<T>();

} // namespace detail
SCYTHE_END_SYCL
