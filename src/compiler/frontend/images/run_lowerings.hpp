#pragma once

#include "compiler/frontend/options.hpp"
#include "compiler/kernel_ir/report.hpp"

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

struct TargetImage {
  Target target;
  /// What the image defines, if it is assembly.
  std::string symbol;
  /// Empty if the target has none of the kernels.
  std::string contents;
  /// It has an entry for every kernel of the module.
  Report report;
};

/// Runs scythe-lower for all targets side by side. A kernel that crashes one is reported as
/// unsupported there, and the others are kept. `host` only serves to make the symbols unique.
llvm::Expected<std::vector<TargetImage>>
run_lowerings(llvm::Module &kernels, const llvm::Module &host, const Options &options);

} // namespace scythe::frontend
