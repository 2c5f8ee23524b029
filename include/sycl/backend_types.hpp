// The names of back ends.
#pragma once

#include <sycl/detail/config.hpp>

#include <iosfwd>

SCYTHE_BEGIN_SYCL

enum class backend : char {
  host = 0,
  opencl = 1,
  ext_oneapi_level_zero = 2,
  ext_oneapi_cuda = 3,
  all = 4,
  ext_oneapi_hip = 6,
  ext_oneapi_native_cpu = 7,
};

/// Prints the enumerator's name.
SCYTHE_API std::ostream &operator<<(std::ostream &out, backend name);

SCYTHE_END_SYCL
