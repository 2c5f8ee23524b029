// What the runtime offers to reductions.
#pragma once

#include <sycl/detail/handle.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// Device memory for this command, reused from one to the next. Its first 128 bytes are zero when
/// the kernel starts, and the kernel must leave them so.
SCYTHE_API void *reduction_scratch(handler &commands, std::size_t bytes);

// The launch that suits the device, for a reduction over a `range`.
SCYTHE_API std::size_t reduction_group_size(handler &commands);
SCYTHE_API std::size_t reduction_group_count(handler &commands);

} // namespace detail
SCYTHE_END_SYCL
