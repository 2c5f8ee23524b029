// The stored format: what the compiler embeds in an object, and what lowered code expects of a
// launch. Any change to a layout here needs a new `format_version`, and a reader for the old one.
#pragma once

#include <scythe/abi/kernel.hpp>

#include <cstdint>

namespace scythe::abi {

inline constexpr std::uint32_t format_magic = 0x54594353; // "SCYT"
inline constexpr std::uint32_t format_version = 3;

/// The code of all of an object's kernels, for one target.
struct Image {
  /// "x86-64-v3", "x86-64-v4", or "sm_" and the least architecture that runs it.
  const char *target;
  /// Its form is the target's own. Null if the target has none of the kernels.
  const void *data;
  std::uint64_t size;
};

/// One kernel in one image.
struct KernelCode {
  /// Why the image lacks this kernel, or null.
  const char *unsupported;
  /// Work-group memory that the kernel needs beside that of its local accessors.
  std::uint64_t static_local_bytes;
};

/// Of each one's copy on a device: that of SYCL's widest vector.
inline constexpr std::uint32_t device_global_alignment = 128;

/// A `device_global` that a kernel uses.
struct DeviceGlobal {
  /// Its identity, and its storage on the CPU device.
  void *host_address;
  /// What each device's copy starts as, or null for zeros.
  const void *initial_value;
  std::uint64_t size;
};

enum KernelFlag : std::uint32_t {
  /// Built for a debugger or a sanitiser, which see only the reference path.
  prefers_reference_path = 1U << 0,
  /// Has volatile accesses, so it may count on lanes in lockstep. Outranks the flag above.
  expects_lockstep = 1U << 1,
  flushes_denormals = 1U << 2,
  /// May write to the error record.
  may_raise = 1U << 3,
  prints = 1U << 4,
  /// Waits at a root barrier, so all of its work-groups must be running at once.
  synchronises_groups = 1U << 5,
  /// Spreads matrices over the lanes of its sub-groups, so none of those may be partial.
  needs_whole_sub_groups = 1U << 6,
  /// Has no use for the local memory that its command group may have reserved.
  ignores_local_memory = 1U << 7,
  /// Uses scratch memory, but is launched without the property that reserves it.
  lacks_scratch_size = 1U << 8,
};

struct KernelDescriptor {
  KernelKey *key;
  /// Its name within the images.
  const char *symbol;
  /// One for each image of the module.
  const KernelCode *code;
  const DeviceGlobal *globals;
  std::uint32_t global_count;
  std::uint32_t flags;
  /// Zero where the kernel requires none.
  std::uint32_t sub_group_size;
  /// By axis; all zero where the kernel requires none.
  std::uint32_t work_group_size[3];
};

/// A bit for each number of a `sycl::aspect`.
struct AspectSet {
  std::uint64_t words[2];

  bool contains(unsigned number) const { return (words[number / 64] >> number % 64 & 1) != 0; }
};

struct ModuleDescriptor {
  std::uint32_t magic;
  std::uint32_t version;
  std::uint32_t kernel_count;
  std::uint32_t image_count;
  const KernelDescriptor *kernels;
  const Image *images;
  /// What each kernel requires of a device, or null. Format 1 ends before this member.
  const AspectSet *aspects = nullptr;

  AspectSet aspects_of(std::uint32_t kernel) const {
    return version >= 2 && aspects != nullptr ? aspects[kernel] : AspectSet{};
  }
};

/// The first failure of a launch. A work-item that turns `raised` from 0 to 1 writes the message.
struct ErrorRecord {
  std::uint32_t raised;
  char message[508];
};

/// A lowered kernel's second argument, after the closure. Arrays are indexed by axis.
struct LaunchContext {
  std::uint64_t global_size[3];
  std::uint64_t global_offset[3];
  /// For a `range` kernel the back end chooses the groups, and the last of a row may be ragged.
  std::uint64_t group_count[3];
  std::uint64_t local_size[3];
  ErrorRecord *error;
  /// This device's address of each of the descriptor's globals.
  void *const *globals;
  /// An output larger than this may be written past the cache.
  std::uint64_t cache_bytes;
};

} // namespace scythe::abi

extern "C" {
#pragma GCC visibility push(default)
/// Called by each object's constructor and destructor, perhaps before `main` or after it.
void __scythe_register_module(const scythe::abi::ModuleDescriptor *module) noexcept;
void __scythe_unregister_module(const scythe::abi::ModuleDescriptor *module) noexcept;
#pragma GCC visibility pop
}
