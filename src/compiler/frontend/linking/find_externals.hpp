#pragma once

#include "compiler/frontend/source_kernel.hpp"

namespace scythe::frontend {

/// Whether `function` is `SYCL_EXTERNAL`, and another file must define it.
bool is_import(const llvm::Function &function);

/// The `SYCL_EXTERNAL` functions that this file defines for others.
std::vector<llvm::GlobalValue *> find_exports(llvm::Module &host);

/// Marks the kernels that need a `SYCL_EXTERNAL` function of another file, and returns copies.
std::vector<SourceKernel> set_aside_for_link(llvm::MutableArrayRef<SourceKernel> kernels);

} // namespace scythe::frontend
