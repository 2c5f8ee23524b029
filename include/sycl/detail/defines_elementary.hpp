// DPC++'s own macros, which libraries written for it have come to use.
#pragma once

#include <sycl/detail/config.hpp>
#include <sycl/external.hpp>

#include <cstdio>

#define __SYCL_ALWAYS_INLINE __attribute__((__always_inline__))
#define __SYCL_DEPRECATED(advice) [[deprecated(advice)]]
#define __SYCL2020_DEPRECATED(advice) [[deprecated(advice)]]
#define __SYCL_EXPORT SCYTHE_API
#define __SYCL_REPORT_EXCEPTION_TO_STREAM(circumstance, error)                                     \
  ::std::fprintf(stderr, "%s %s\n", circumstance, (error).what())
