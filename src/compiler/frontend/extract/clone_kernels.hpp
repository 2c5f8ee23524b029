#pragma once

#include "compiler/frontend/options.hpp"
#include "compiler/frontend/source_kernel.hpp"

#include <memory>

namespace scythe::frontend {

/// Copies the kernels, and the functions and constants that they reach, into a module of their own.
/// Variables that can change stay behind, and are only declared.
std::unique_ptr<llvm::Module> clone_kernels(const llvm::Module &host,
                                            llvm::ArrayRef<SourceKernel> kernels,
                                            const Options &options);

} // namespace scythe::frontend
