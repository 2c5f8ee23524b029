// What a kernel library shows the device layer. This is a stored format.
//
// The file has an ELF note with the format's version, so that it can be refused before any of its
// code runs. It exports a `Library` named `scythe_kernel_library`.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sycl {
inline namespace scythe_v1 {
class kernel_id;
class queue;
} // namespace scythe_v1
} // namespace sycl

namespace scythe::abi {

inline constexpr std::uint64_t library_magic = 0x7972'6172'6269'4c53; // "SLibrary"
inline constexpr std::uint32_t library_version = 1;

/// Its description is the version, in 32 bits.
struct LibraryNote {
  static constexpr char owner[] = "Scythe";
  static constexpr std::uint32_t type = 0x4c42;
};

// It must agree with the constants above.
#define SCYTHE_LIBRARY_NOTE                                                                        \
  ".pushsection .note.scythe.library, \"a\", @note\n"                                              \
  ".balign 4\n.long 7, 4, 0x4c42\n.asciz \"Scythe\"\n.balign 4\n.long 1\n.popsection"

struct LibraryParameter {
  std::uint32_t bytes;
  std::uint32_t is_pointer;
};

struct LibraryKernel {
  /// `arrays` are in the order of their struct, and another thread may be storing to them.
  void (*launch)(::sycl::queue &queue, std::size_t global_size, std::size_t local_size,
                 const void *const *arrays, void *const *arguments);
  ::sycl::kernel_id (*id)();
  const LibraryParameter *parameters;
  std::uint32_t parameter_count;
  std::uint32_t takes_arrays;
};

struct LibraryEntry {
  enum class Kind : std::uint32_t { array, kernel, fixed_kernel };

  const char *name;
  /// Null for an array.
  const LibraryKernel *kernel;
  Kind kind;
  /// An array's place in its struct, or a kernel's work-group size.
  std::uint32_t number;
};

struct Library {
  std::uint64_t magic;
  std::uint32_t version;
  std::uint32_t entry_count;
  const LibraryEntry *entries;
};

} // namespace scythe::abi
