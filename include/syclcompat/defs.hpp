// The macros and error codes of migrated programs.
#pragma once

#include <scythe/compat/error.hpp>

#include <iostream>

template <class... Parts> class syclcompat_kernel_name;
template <int Value> class syclcompat_kernel_scalar;

/// The version of Intel's interface that this one follows.
#define SYCLCOMPAT_MAJOR_VERSION 0
#define SYCLCOMPAT_MINOR_VERSION 2
#define SYCLCOMPAT_PATCH_VERSION 0
#define SYCLCOMPAT_MAKE_VERSION(major, minor, patch) (((major) * 1000 + (minor)) * 1000 + (patch))
#define SYCLCOMPAT_VERSION                                                                         \
  SYCLCOMPAT_MAKE_VERSION(SYCLCOMPAT_MAJOR_VERSION, SYCLCOMPAT_MINOR_VERSION,                      \
                          SYCLCOMPAT_PATCH_VERSION)

/// Stands where the CUDA source had `__CUDA_ARCH__`.
#define SYCLCOMPAT_COMPATIBILITY_TEMP (900)

#define __syclcompat_align__(bytes) __attribute__((__aligned__(bytes)))
#define __syclcompat_inline__ __inline__ __attribute__((__always_inline__))
#define __syclcompat_noinline__ __attribute__((__noinline__))
#define SYCLCOMPAT_EXPORT __attribute__((__visibility__("default")))

#define SYCLCOMPAT_CHECK_ERROR(...) SCYTHE_COMPAT_CHECK(backend_error, __VA_ARGS__)

namespace syclcompat {
#include <scythe/compat/names/error.inc>
} // namespace syclcompat
