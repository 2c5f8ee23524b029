// Loads of memory that the kernel does not write.
#pragma once

#include <sycl/detail/config.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental::cuda {

/// An ordinary load: the compiler chooses the read-only cache wherever it may.
template <typename T> T(ldg)(const T *address) { return *address; }

} // namespace ext::oneapi::experimental::cuda
SCYTHE_END_SYCL
