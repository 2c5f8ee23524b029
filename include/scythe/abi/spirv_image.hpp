// The stored form of the "spirv" image: a `SpirvImage`, an array of `SpirvKernel` in the order of
// the module's kernels, and then what they point into. It need not be aligned.
//
// Each kernel is a SPIR-V module of its own, so that a program compiles only those that it
// launches. Its entry has two parameters: a block of 64-bit words, by value, and the base of its
// local memory. The block holds each `SpirvWord` that the kernel uses, in order; then the address
// of each of its descriptor's globals; then the closure, unless that is a `SpirvWord`. It has at
// least one word. Local memory holds the static bytes, then those of the local accessors.
#pragma once

#include <scythe/abi/descriptor.hpp>

#include <cstdint>

namespace scythe::abi {

/// Version 1 differs only in having no `spirv_rotation`.
inline constexpr std::uint32_t spirv_image_version = 2;
inline constexpr char spirv_target[] = "spirv";
inline constexpr char spirv_entry_name[] = "scythe_kernel";
/// Of local memory, and of the constants.
inline constexpr std::uint32_t spirv_alignment = 128;

/// What SPIR-V has no built-in variable for. Those of three are indexed by axis.
enum SpirvWord : std::uint32_t {
  spirv_global_offset = 0,
  /// For `range` kernels, whose launches are rounded up to whole work-groups, and for rotations.
  spirv_global_size = 3,
  /// Only modules with `spirv_flat_groups` use it.
  spirv_local_size = 6,
  /// The address of a `SpirvOutbox`.
  spirv_outbox = 9,
  /// The address of the device's copy of the image's constants.
  spirv_constants = 10,
  /// The address of a closure that is too large for the block.
  spirv_closure = 11,
  /// The address of a `SpirvRotation`. A kernel that uses it is launched as one work-group.
  spirv_rotation = 12,
  spirv_word_count = 13,
};

/// The most that every OpenCL device takes as arguments, less the second parameter.
inline constexpr std::uint32_t spirv_max_block_bytes = 1024 - 8;

enum SpirvFlag : std::uint32_t {
  spirv_needs_fp64 = 1U << 0,
  spirv_needs_atomic64 = 1U << 1,
  /// Is launched with each work-group as one row, so that sub-groups run across the true rows.
  spirv_flat_groups = 1U << 2,
};

/// From this bit up, a module's flags hold the size of a rotation's frame, in `spirv_alignment`s.
inline constexpr unsigned spirv_frame_shift = 8;

/// A part of the image.
struct SpirvSpan {
  std::uint32_t offset;
  std::uint32_t bytes;
};

struct SpirvModule {
  /// Empty if there is no such module.
  SpirvSpan code;
  /// One bit for each `SpirvWord` in the block.
  std::uint32_t words;
  /// A set of `SpirvFlag`.
  std::uint32_t flags;
  /// The size of the device's own sub-groups that it needs, or zero.
  std::uint32_t sub_group_size;
  std::uint32_t static_local_bytes;
};

struct SpirvKernel {
  /// SPIR-V 1.0, which needs no sub-groups of the device.
  SpirvModule portable;
  /// SPIR-V 1.3 with non-uniform ballots and shuffles, for a kernel with sub-group operations.
  SpirvModule with_sub_groups;
};

struct SpirvImage {
  std::uint32_t version;
  /// The constant data of all the kernels. A copy must be aligned to `spirv_alignment`.
  SpirvSpan constants;
  /// An array of 32-bit offsets into the constants. A copy's address is added to the 64 bits there.
  SpirvSpan relocations;
};

/// For a kernel with a root barrier, in which one work-group plays all of them in turn. It is
/// followed by the memory of each, as zeros: its local memory, and then a frame for each work-item.
struct alignas(spirv_alignment) SpirvRotation {
  std::uint64_t group_bytes;
  /// The latest trip that some work-item ended at a barrier, and at a work-group barrier.
  std::uint64_t alive, busy;
};

/// What one launch tells the host. Its log follows it.
struct SpirvOutbox {
  ErrorRecord error;
  /// In words.
  std::uint64_t log_capacity;
  /// The words that calls of `printf` have claimed.
  std::uint32_t log_size;
  /// Not zero if a call found no room.
  std::uint32_t log_overflowed;
};

// The log has an entry for each `printf`, made of 64-bit words: their number; the format; and each
// argument, widened with zeros. A string is its text and a null, in whole words.

/// The conversions of a format, for the device that writes an entry and the host that reads it.
class FormatScanner {
public:
  explicit constexpr FormatScanner(const char *format) : next_(format) {}

  /// The letter of the next conversion, '*' for a width or precision argument, or 0 at the end.
  constexpr char next() {
    for (; *next_ != '\0'; ++next_) {
      const char letter = *next_;
      if (letter == '%') {
        is_inside_ = !is_inside_;
      } else if (is_inside_ && !is_modifier(letter)) {
        is_inside_ = letter == '*';
        return *next_++;
      }
    }
    return '\0';
  }

  /// Just after what `next` returned.
  constexpr const char *position() const { return next_; }

private:
  static constexpr bool is_modifier(char letter) {
    return (letter < 'A' && letter != '*') || letter == 'h' || letter == 'l' || letter == 'L' ||
           letter == 'j' || letter == 'z' || letter == 't' || letter == 'q';
  }

  const char *next_;
  bool is_inside_ = false;
};

} // namespace scythe::abi
