// Finding a kernel's PTX among the images of its registrations.
#pragma once

#include "runtime/backend.hpp"

#include <scythe/abi/ptx_image.hpp>

namespace scythe::backend::cuda {

struct Code {
  const abi::KernelDescriptor *descriptor = nullptr;
  const char *ptx = nullptr;
  const char *entry = nullptr;
  std::uint32_t words = 0;
  std::uint32_t items_per_thread = 1;
  std::uint64_t static_local_bytes = 0;
  /// Both are empty unless it is an `abi::PtxVariant`.
  std::vector<abi::PtxPointer> pointers_apart{};
  std::vector<std::uint32_t> aligned_pointers{};
  /// What a variant falls back on.
  std::shared_ptr<const Code> general{};

  /// Null unless it has `abi::ptx_has_small_launch_text`.
  const char *small_launch_ptx() const;
  bool finds_pointers_aligned(const void *closure) const;
};

/// The newest code that `architecture` can run, and its variant if it has one. Throws with the
/// reason if there is none.
Code choose_code(std::string_view name, std::span<const KernelRegistration> registrations,
                 unsigned architecture);

} // namespace scythe::backend::cuda
