// The macros and error codes of migrated programs.
#pragma once

#include <scythe/compat/error.hpp>

template <class... Parts> class dpct_kernel_name;
template <int Value> class dpct_kernel_scalar;

#define USE_DPCT_HELPER 1

/// Stands where the CUDA source had `__CUDA_ARCH__`.
#define DPCT_COMPATIBILITY_TEMP (900)

#define __dpct_align__(bytes) __attribute__((__aligned__(bytes)))
#define __dpct_inline__ __inline__ __attribute__((__always_inline__))
#define __dpct_noinline__ __attribute__((__noinline__))
#define DPCT_EXPORT __attribute__((__visibility__("default")))

#define DPCT_PI 3.14159265358979323846
#define DPCT_PI_F 3.14159265358979323846f

// From when SYCLomatic was named c2s.
#define C2S_COMPATIBILITY_TEMP DPCT_COMPATIBILITY_TEMP
#define C2S_PI DPCT_PI
#define C2S_PI_F DPCT_PI_F

#define DPCT_CHECK_ERROR(...) SCYTHE_COMPAT_CHECK(default_error, __VA_ARGS__)

namespace dpct {
#include <scythe/compat/names/error.inc>
} // namespace dpct
