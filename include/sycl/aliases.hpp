// Short names for scalars, vectors and arrays: `uchar`, `float4`, `mint8`.
#pragma once

#include <sycl/half_type.hpp>
#include <sycl/marray.hpp>
#include <sycl/vec.hpp>

SCYTHE_BEGIN_SYCL

using byte = std::uint8_t;
using schar = signed char;
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using longlong = long long;
using ulonglong = unsigned long long;

#define SCYTHE_ARRAYS(name, Array, T)                                                              \
  using name##2 = Array<T, 2>;                                                                     \
  using name##3 = Array<T, 3>;                                                                     \
  using name##4 = Array<T, 4>;                                                                     \
  using name##8 = Array<T, 8>;                                                                     \
  using name##16 = Array<T, 16>;
#define SCYTHE_ALIASES(name, T)                                                                    \
  SCYTHE_ARRAYS(name, vec, T)                                                                      \
  SCYTHE_ARRAYS(cl_##name, vec, T)                                                                 \
  SCYTHE_ARRAYS(m##name, marray, T)                                                                \
  namespace opencl {                                                                               \
  using cl_##name = T;                                                                             \
  }                                                                                                \
  using opencl::cl_##name;
SCYTHE_ALIASES(char, std::int8_t)
SCYTHE_ALIASES(uchar, std::uint8_t)
SCYTHE_ALIASES(short, std::int16_t)
SCYTHE_ALIASES(ushort, std::uint16_t)
SCYTHE_ALIASES(int, std::int32_t)
SCYTHE_ALIASES(uint, std::uint32_t)
SCYTHE_ALIASES(long, std::int64_t)
SCYTHE_ALIASES(ulong, std::uint64_t)
SCYTHE_ALIASES(half, half)
SCYTHE_ALIASES(float, float)
SCYTHE_ALIASES(double, double)
SCYTHE_ARRAYS(schar, vec, std::int8_t)
SCYTHE_ARRAYS(longlong, vec, std::int64_t)
SCYTHE_ARRAYS(ulonglong, vec, std::uint64_t)
SCYTHE_ARRAYS(mbool, marray, bool)
#undef SCYTHE_ALIASES
#undef SCYTHE_ARRAYS

namespace opencl {
using cl_bool = bool;
} // namespace opencl
using opencl::cl_bool;

SCYTHE_END_SYCL

// DPC++ includes OpenCL's header, and programs use its scalar types unasked. These agree with it.
using cl_char = sycl::cl_char;
using cl_uchar = sycl::cl_uchar;
using cl_short = sycl::cl_short;
using cl_ushort = sycl::cl_ushort;
using cl_int = sycl::cl_int;
using cl_uint = sycl::cl_uint;
using cl_long = sycl::cl_long;
using cl_ulong = sycl::cl_ulong;
using cl_float = sycl::cl_float;
using cl_double = sycl::cl_double;
using cl_bool = cl_uint;
