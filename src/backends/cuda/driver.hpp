// The part of the CUDA driver API that we use, declared here so that building needs no toolkit.
#pragma once

#include "runtime/backend.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace scythe::backend::cuda {

using DeviceHandle = int;
using Address = unsigned long long;
using PhysicalHandle = unsigned long long;
using ContextHandle = struct OpaqueContext *;
using ModuleHandle = struct OpaqueModule *;
using FunctionHandle = struct OpaqueFunction *;
using StreamHandle = struct OpaqueStream *;
using EventHandle = struct OpaqueEvent *;
using GraphHandle = struct OpaqueGraph *;
using NodeHandle = struct OpaqueNode *;
using ExecutableHandle = struct OpaqueExecutable *;
using ArrayHandle = struct OpaqueArray *;
using MipmapHandle = struct OpaqueMipmap *;
using ExternalMemoryHandle = struct OpaqueExternalMemory *;
using SemaphoreHandle = struct OpaqueSemaphore *;
/// Of a texture or a surface.
using ObjectHandle = unsigned long long;

// See driver_images.hpp.
struct ArrayDescription;
struct Resource;
struct ResourceView;
struct TextureDescription;

// See driver_external.hpp.
struct BufferMapping;
struct MemoryImport;
struct MipmapMapping;
struct SemaphoreImport;
struct SemaphoreValue;

enum class Result : unsigned {
  success = 0,
  invalid_value = 1,
  out_of_memory = 2,
  not_initialised = 3,
  shut_down = 4,
  stub_library = 34,
  no_device = 100,
  uncorrectable_memory = 214,
  not_ready = 600,
  illegal_address = 700,
  launch_timeout = 702,
  peer_already_enabled = 704,
  context_destroyed = 709,
  assertion = 710,
  stack_error = 714,
  launch_failed = 719,
};

enum class DeviceAttribute : unsigned {
  max_block_threads = 1,
  max_block_x = 2,
  max_block_y = 3,
  max_block_z = 4,
  max_grid_x = 5,
  max_grid_y = 6,
  max_grid_z = 7,
  max_block_registers = 12,
  clock_khz = 13,
  multiprocessors = 16,
  error_correction = 32,
  pci_bus = 33,
  pci_device = 34,
  memory_clock_khz = 36,
  memory_bus_bits = 37,
  l2_bytes = 38,
  max_multiprocessor_threads = 39,
  pci_domain = 50,
  capability_major = 75,
  capability_minor = 76,
  max_shared_bytes = 97,
  virtual_memory = 102,
  pci_product = 139,
};

enum class FunctionAttribute : unsigned {
  max_threads = 0,
  static_shared_bytes = 1,
  local_bytes = 3,
  max_shared_bytes = 8
};
enum class PointerAttribute : unsigned {
  memory_type = 2,
  is_managed = 8,
  device = 9,
  start = 11,
  bytes = 12
};
enum class PeerAttribute : unsigned { native_atomics = 3 };
enum class JitOption : unsigned {
  max_registers = 0,
  error_log = 5,
  error_log_size = 6,
  line_info = 13
};

enum class Granularity : unsigned { minimum = 0, recommended = 1 };
enum class AccessRights : unsigned { none = 0, read = 1, read_write = 3 };

enum class Advice : unsigned {
  set_read_mostly = 1,
  unset_read_mostly = 2,
  set_preferred_location = 3,
  unset_preferred_location = 4,
  set_accessed_by = 5,
  unset_accessed_by = 6,
};

struct Uuid {
  std::array<unsigned char, 16> bytes;
};

struct Location {
  unsigned is_device = 1;
  DeviceHandle device = 0;
};

struct PhysicalProperties {
  unsigned is_pinned = 1;
  unsigned export_types = 0;
  Location location;
  void *unused[2]{};
};

struct AccessDescription {
  Location location;
  AccessRights rights;
};

/// A copy in three dimensions.
struct BoxCopy {
  struct Side {
    std::size_t offsets[4]{};
    unsigned memory_type = 0;
    const void *host = nullptr;
    Address device = 0;
    ArrayHandle array = nullptr;
    void *unused = nullptr;
    std::size_t pitch = 0;
    /// The rows from one plane to the next.
    std::size_t height = 0;
  };

  Side source;
  Side destination;
  std::size_t row_bytes;
  std::size_t rows;
  std::size_t planes;
};

inline constexpr DeviceHandle host_as_device = -1;
inline constexpr unsigned memory_type_host = 1;
inline constexpr unsigned memory_type_any = 4;
inline constexpr unsigned host_memory_portable = 1;
inline constexpr unsigned host_memory_mapped = 2;
inline constexpr unsigned managed_memory_global = 1;
inline constexpr unsigned stream_non_blocking = 1;
inline constexpr unsigned event_without_timing = 2;
inline constexpr std::uintptr_t launch_buffer = 1;
inline constexpr std::uintptr_t launch_buffer_size = 2;
inline constexpr unsigned capture_relaxed = 2;
inline constexpr unsigned capture_set_dependencies = 1;

struct Driver {
#define SCYTHE_CUDA_CALL(member, symbol, ...) Result (*member)(__VA_ARGS__);
#include "backends/cuda/driver_calls.def"
};

/// Opens the driver's library on first use. Throws with the reason if it cannot.
const Driver &driver();

/// As "out of memory (CUDA_ERROR_OUT_OF_MEMORY)". For a fault it names the kernels that were
/// running.
std::string describe(Result result);

/// A fault is of the kind `kernel`, and nothing else is.
[[noreturn]] void fail(Result result, std::string_view action);

/// `action` follows "cannot ".
inline void check(Result result, std::string_view action) {
  if (result != Result::success) [[unlikely]]
    fail(result, action);
}

/// For clean-up, which can only print a failure. It says nothing of what went with its context, or
/// after a fault, which is reported elsewhere. Returns whether the call succeeded.
bool check_release(Result result, std::string_view action) noexcept;

inline Address to_address(const void *pointer) { return reinterpret_cast<Address>(pointer); }

} // namespace scythe::backend::cuda
