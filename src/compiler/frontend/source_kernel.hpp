#pragma once

#include "compiler/kernel_ir/kernel.hpp"
#include "compiler/kernel_ir/report.hpp"

namespace llvm {
class GlobalValue;
} // namespace llvm

namespace scythe::frontend {

/// A kernel of the file being compiled. Its pointers are into the host module.
struct SourceKernel {
  llvm::GlobalValue *key = nullptr;
  llvm::Function *entry = nullptr;
  KernelInfo info;
  /// For messages.
  std::string name;
  /// Its name in kernel IR and in the images.
  std::string symbol;
  /// Where the user wrote it.
  Frame place;
  /// Why no device can run it.
  std::optional<Finding> obstacle;
  /// Whether the obstacle is a `SYCL_EXTERNAL` function of another file, which linking will bring.
  bool awaits_link = false;
};

} // namespace scythe::frontend
