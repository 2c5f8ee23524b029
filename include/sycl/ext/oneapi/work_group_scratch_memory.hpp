// Work-group memory whose size is a property of the launch, like CUDA's `extern __shared__`.
#pragma once

#include <sycl/detail/local_memory.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

inline constexpr std::size_t scratch_alignment = 128;
inline constexpr char scratch_offset_key = 0;

/// Where the scratch lies among the local accessors. Only the closure knows that, so each
/// work-item leaves it here as it starts.
SCYTHE_INLINE std::size_t &scratch_offset() {
  return *static_cast<std::size_t *>(
      __scythe_group_memory(&scratch_offset_key, sizeof(std::size_t), alignof(std::size_t)));
}

} // namespace detail

namespace ext::oneapi::experimental {

struct work_group_scratch_size : sycl::detail::RunTimeProperty<work_group_scratch_size> {
  constexpr work_group_scratch_size(std::size_t bytes) : size(bytes) {}

  std::size_t size;
};
using work_group_scratch_size_key = work_group_scratch_size;

SCYTHE_INLINE void *get_work_group_scratch_memory() {
  return sycl::detail::local_address<sycl::detail::scratch_alignment>(
      sycl::detail::scratch_offset());
}

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
