// What kernels write to a `stream`: a log of values, which the host formats afterwards.
#pragma once

#include <sycl/detail/config.hpp>

#include <cstdint>

SCYTHE_BEGIN_SYCL

enum class stream_manipulator {
  flush,
  dec,
  hex,
  oct,
  noshowbase,
  showbase,
  noshowpos,
  showpos,
  endl,
  fixed,
  scientific,
  hexfloat,
  defaultfloat,
};

namespace detail {

/// What an entry's `value` holds. Text is up to eight characters, the first in the low byte.
enum class Printed : std::uint8_t {
  text,
  boolean,
  int32,
  int64,
  uint64,
  float32,
  float64,
  address,
  manipulator,
  precision,
  width,
};

struct LogEntry {
  /// The work-item's linear id, above a byte for the `Printed`.
  std::uint64_t tag;
  std::uint64_t value;
};

/// Its entries follow it. Those beyond the capacity are counted but dropped.
struct StreamLog {
  std::uint64_t count;
  std::uint64_t capacity;

  LogEntry *entries() { return reinterpret_cast<LogEntry *>(this + 1); }
};

} // namespace detail
SCYTHE_END_SYCL
