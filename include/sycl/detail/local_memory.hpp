// The work-group memory that a command group divides among its users.
#pragma once

#include <scythe/abi/builtins.hpp>
#include <sycl/detail/handle.hpp>

#include <array>

SCYTHE_BEGIN_SYCL
namespace detail {

/// Returns the offset of room for `counts[0] * ... * element_size` bytes of local memory.
SCYTHE_API std::size_t reserve_local_memory(handler &commands,
                                            const std::array<std::size_t, 3> &counts,
                                            std::size_t element_size, std::size_t alignment);

/// Enough for the widest load of a GPU, since programs cast local memory to vector types.
template <typename T>
inline constexpr std::size_t local_alignment_v = alignof(T) > 16 ? alignof(T) : 16;

template <std::size_t Alignment> SCYTHE_INLINE void *local_address(std::size_t offset) noexcept {
  // The mask changes nothing, but unlike an assumption it reaches the GPU's own compiler.
  return static_cast<char *>(__scythe_local_memory()) + (offset & ~(Alignment - 1));
}

} // namespace detail
SCYTHE_END_SYCL
