// The stored form of a CPU image: an array of `CpuKernel`, in the order of the module's kernels.
#pragma once

#include <scythe/abi/descriptor.hpp>

#include <cstdint>

namespace scythe::abi {

/// Alignment of a thread's local memory and of its scratch.
inline constexpr std::uint64_t cpu_memory_alignment = 128;

/// A kernel may read this far before and after its local memory, and write back what it found.
inline constexpr std::uint64_t cpu_local_memory_margin = 256;

/// A `range` kernel runs as groups of N x 1 x 1 work-items, where N is a multiple of this.
inline constexpr std::uint64_t cpu_range_group_multiple = 32;

/// Runs the work-groups with linear ids from `first` up to `last`, in that order.
/// `local_memory` holds the kernel's static local bytes, a multiple of the alignment above, and
/// then those of its local accessors. It may stream stores, which the caller must fence.
using CpuFunction = void (*)(const void *closure, const LaunchContext *context, std::uint64_t first,
                             std::uint64_t last, void *local_memory, void *scratch);

struct CpuKernel {
  /// Null if the image lacks this kernel. It picks the variant that suits the launch's shape.
  CpuFunction run;
  /// A group of n work-items needs this much scratch for each of n rounded up to a multiple of 32.
  std::uint64_t scratch_bytes_per_item;
  /// The private memory that `run` keeps on the stack.
  std::uint64_t stack_bytes;
};

} // namespace scythe::abi
