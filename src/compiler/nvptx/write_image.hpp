#pragma once

#include "compiler/nvptx/entry.hpp"

#include <llvm/ADT/ArrayRef.h>

#include <string>
#include <vector>

namespace scythe::nvptx {

struct Ptx {
  unsigned architecture;
  std::string text;
  /// Empty unless the entry has one.
  std::string small_launch_text;
};

struct CompiledKernel {
  const Entry *entry;
  std::vector<Ptx> versions;
};

/// `order` has the symbols of all of the object's kernels, whether they were compiled or not.
std::string write_image(llvm::ArrayRef<CompiledKernel> kernels, llvm::ArrayRef<std::string> order);

} // namespace scythe::nvptx
