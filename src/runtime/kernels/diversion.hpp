#pragma once

#include "runtime/driver_services.hpp"

namespace scythe::runtime {

/// Where this thread's kernels are announced while it loads a kernel file; otherwise null.
inline thread_local backend::LibraryKernels *diversion = nullptr;

} // namespace scythe::runtime
