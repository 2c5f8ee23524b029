// A moment in a queue, timed whether or not the queue profiles.
#pragma once

#include <sycl/queue.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

/// A barrier whose event has profiling information.
SCYTHE_API event submit_profiling_tag(const queue &target);

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
