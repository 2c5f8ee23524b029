#pragma once

#include "compiler/frontend/source_kernel.hpp"

namespace scythe::frontend {

/// Removes from `module` the kernels that no device can run, and notes in each why.
void leave_out_obstructed(llvm::Module &module, llvm::MutableArrayRef<SourceKernel> kernels);

} // namespace scythe::frontend
