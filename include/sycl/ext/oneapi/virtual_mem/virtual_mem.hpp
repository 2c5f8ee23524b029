// Ranges of addresses, onto which physical memory is mapped.
#pragma once

#include <sycl/ext/oneapi/virtual_mem/physical_mem.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

enum class granularity_mode : char { minimum, recommended };

/// That of the device's physical memory.
SCYTHE_API std::size_t get_mem_granularity(const device &home, const context &owner,
                                           granularity_mode mode = granularity_mode::recommended);
/// That of the context's addresses.
SCYTHE_API std::size_t get_mem_granularity(const context &owner,
                                           granularity_mode mode = granularity_mode::recommended);

/// Starts at `wish` if it can.
SCYTHE_API std::uintptr_t reserve_virtual_mem(std::uintptr_t wish, std::size_t bytes,
                                              const context &owner);
inline std::uintptr_t reserve_virtual_mem(std::size_t bytes, const context &owner) {
  return reserve_virtual_mem(0, bytes, owner);
}
SCYTHE_API void free_virtual_mem(std::uintptr_t start, std::size_t bytes, const context &owner);

SCYTHE_API void set_access_mode(const void *start, std::size_t bytes, address_access_mode mode,
                                const context &owner);
SCYTHE_API address_access_mode get_access_mode(const void *start, std::size_t bytes,
                                               const context &owner);
SCYTHE_API void unmap(const void *start, std::size_t bytes, const context &owner);

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
