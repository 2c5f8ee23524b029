#pragma once

#include "compiler/kernel_ir/kernel.hpp"

#include <scythe/abi/ptx_image.hpp>

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace llvm {
class IRBuilderBase;
class Value;
} // namespace llvm

namespace scythe::nvptx {

/// A kernel with the parameters that scythe/abi/ptx_image.hpp gives it.
struct Entry {
  llvm::Function *function = nullptr;
  /// Its name in kernel IR, which PTX may not be able to spell.
  std::string symbol;
  KernelInfo info;
  std::uint32_t words = 0;
  std::uint32_t items_per_thread = 1;
  bool loads_in_loop = false;
  bool has_small_launch_text = false;
  std::uint64_t static_local_bytes = 0;
  /// Both are empty unless it is the `abi::PtxVariant` of another entry with the same symbol.
  std::vector<abi::PtxPointer> pointers_apart{};
  std::vector<std::uint32_t> aligned_pointers{};

  bool is_variant() const { return !pointers_apart.empty() || !aligned_pointers.empty(); }
  /// The parameter for an `abi::PtxWord` that the kernel uses.
  llvm::Value *word(unsigned index) const;
  llvm::Value *global_address(unsigned index) const;
  std::uint64_t parameter_bytes() const;
};

/// Replaces `kernel`, whose callers of builtins have been inlined, with its entry.
Entry make_entry(llvm::Function &kernel);

} // namespace scythe::nvptx
