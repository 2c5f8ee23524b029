// The vocabulary of joint matrices, and the query for what a device can multiply.
#pragma once

#include <sycl/info/descriptors.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {
namespace matrix {

enum class use { a, b, accumulator };

/// In `ext_intel_packed`, four bytes' worth of successive rows are interleaved to make one.
enum class layout { row_major, col_major, ext_intel_packed, dynamic };

namespace precision {
/// Held as a `float`, of whose mantissa a product uses ten bits.
class tf32 {
  tf32() = delete;
};
} // namespace precision

enum class matrix_type {
  bf16,
  fp16,
  tf32,
  fp32,
  fp64,
  sint8,
  sint16,
  sint32,
  sint64,
  uint8,
  uint16,
  uint32,
  uint64,
};

/// Either one shape or every shape up to a limit; the other three sizes are zero.
struct combination {
  std::size_t max_msize, max_nsize, max_ksize;
  std::size_t msize, nsize, ksize;
  matrix_type atype, btype, ctype, dtype;
};

} // namespace matrix

namespace info::device {
SCYTHE_DESCRIPTOR(device, matrix_combinations, std::vector<matrix::combination>)
} // namespace info::device

} // namespace ext::oneapi::experimental

namespace detail::matrices {
/// The most rows, and the most columns.
inline constexpr std::size_t max_size = 128;
} // namespace detail::matrices

SCYTHE_END_SYCL
