#pragma once

#include "compiler/frontend/source_kernel.hpp"

#include <memory>

namespace scythe::frontend {

/// Copies `kernels` and `exports`, and the functions and constants that they reach, into a module
/// where all else is internal. Variables that can change stay behind, and are only declared.
std::unique_ptr<llvm::Module> clone_kernels(const llvm::Module &host,
                                            llvm::ArrayRef<SourceKernel> kernels,
                                            llvm::ArrayRef<llvm::GlobalValue *> exports);

} // namespace scythe::frontend
