// The stored form of an NVIDIA image: an array of `PtxKernel`, in the order of the module's
// kernels, and then the strings that they point into. It need not be aligned.
//
// Each kernel is a PTX module of its own, so that a program compiles only those that it launches.
// Its parameters are the closure, as an array of at least one byte; then each `PtxWord` that it
// uses, in order; then the address of each of its descriptor's globals. All of its local memory
// is dynamic: first its static bytes, then those of its local accessors.
#pragma once

#include <cstdint>

namespace scythe::abi {

/// The 64-bit words of a launch that PTX has no register for. Those of three are indexed by axis.
enum PtxWord : std::uint32_t {
  ptx_global_offset = 0,
  /// Only `range` kernels use it.
  ptx_global_size = 3,
  /// The global id at which this grid starts: a large `range` takes several grids.
  ptx_first_id = 6,
  /// The address of an `ErrorRecord`.
  ptx_error = 9,
  ptx_word_count = 10,
};

/// A further bit of `PtxKernel::words`: a `PtxVariant` follows the null of the entry's name. A
/// runtime that ignores it loses only speed.
inline constexpr std::uint32_t ptx_has_variant = 1U << 31;

/// A further bit of `PtxKernel::words`: the kernel loads from global memory in a loop, so with more
/// registers it has more loads in flight. It has no private arrays and no root barrier, and a line
/// of just ")" ends its parameters. A runtime that ignores it loses only speed.
inline constexpr std::uint32_t ptx_loads_in_loop = 1U << 30;

/// A further bit of `PtxKernel::words`, in place of `ptx_has_variant`: that variant's pointers are
/// followed by a 32-bit count, and as many 32-bit offsets of pointers in the closure. It may run
/// only if each of those is also a multiple of `ptx_vector_alignment`. A runtime that ignores the
/// bit loses only speed.
inline constexpr std::uint32_t ptx_has_aligned_variant = 1U << 29;
inline constexpr std::uint32_t ptx_vector_alignment = 16;

/// A further bit of `PtxKernel::words`, only with `ptx_loads_in_loop`: the null of each text is
/// followed by a second text with the same entry, which is faster if it has registers to spare. A
/// runtime that ignores it loses only speed.
inline constexpr std::uint32_t ptx_has_small_launch_text = 1U << 28;

/// The most threads that a block of a `range` kernel may have.
inline constexpr std::uint32_t ptx_range_block_size = 256;

/// The axis along which a thread of a `range` kernel may run several work-items.
constexpr std::uint32_t ptx_repeated_axis(std::uint32_t dimensions) {
  return dimensions == 1 ? 0 : 1;
}

struct PtxText {
  /// The least compute capability that runs it, as 75 for 7.5. Zero if there is no text.
  std::uint32_t architecture;
  /// From the start of the image to a string that ends in a null.
  std::uint32_t offset;
};

struct PtxKernel {
  /// In rising order of architecture. There is a second only where a newer one does better.
  PtxText texts[2];
  /// From the start of the image to the name of the entry.
  std::uint32_t name_offset;
  /// One bit for each `PtxWord` that is a parameter.
  std::uint32_t words;
  /// A block covers this many times its own size along the repeated axis.
  std::uint32_t items_per_thread;
};

struct PtxPointer {
  /// Within the closure.
  std::uint32_t offset;
  std::uint32_t is_written;
};

/// Faster code with the same parameters. Its `PtxPointer`s follow it, and it may run only if each
/// that is written leads to an allocation that none of the others does.
struct PtxVariant {
  PtxKernel kernel;
  std::uint32_t pointer_count;
};

} // namespace scythe::abi
