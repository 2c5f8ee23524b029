// The driver's structures for external memory and semaphores.
#pragma once

#include "backends/cuda/driver_images.hpp"

namespace scythe::backend::cuda {

inline constexpr unsigned external_opaque_file = 1;
inline constexpr unsigned external_timeline_file = 9;
inline constexpr unsigned external_memory_dedicated = 1;

struct ExternalFile {
  unsigned type;
  /// The first member of a union of 16 bytes.
  alignas(8) int descriptor = -1;
  unsigned unused[3]{};
};

struct MemoryImport {
  ExternalFile file;
  unsigned long long bytes;
  unsigned flags;
  unsigned reserved[16]{};
};

struct SemaphoreImport {
  ExternalFile file;
  unsigned reserved[17]{};
};

struct BufferMapping {
  unsigned long long offset;
  unsigned long long bytes;
  unsigned reserved[17]{};
};

struct MipmapMapping {
  unsigned long long offset;
  ArrayDescription array;
  unsigned levels;
  unsigned reserved[16]{};
};

/// For a wait or a signal.
struct SemaphoreValue {
  unsigned long long value;
  unsigned reserved[33]{};
};

} // namespace scythe::backend::cuda
