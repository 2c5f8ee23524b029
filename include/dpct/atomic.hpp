// CUDA's atomic functions.
#pragma once

#include <scythe/compat/intrinsics/atomics.hpp>
#include <sycl/sycl.hpp>

namespace dpct {
#include <scythe/compat/names/atomics.inc>
} // namespace dpct
