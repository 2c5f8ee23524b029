// Asks the device where the calling work-item is.
#pragma once

#include <scythe/abi/builtins.hpp>
#include <sycl/id.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// Makes an `id` or a `range` of the answers of a position builtin, whose axes run the other way.
template <typename Result, std::size_t (*Builtin)(std::uint32_t) noexcept>
SCYTHE_INLINE Result ask() noexcept {
  if constexpr (Result::dimensions == 1)
    return Result(Builtin(0));
  else if constexpr (Result::dimensions == 2)
    return Result(Builtin(1), Builtin(0));
  else
    return Result(Builtin(2), Builtin(1), Builtin(0));
}

} // namespace detail
SCYTHE_END_SYCL
