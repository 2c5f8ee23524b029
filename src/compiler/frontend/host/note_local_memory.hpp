#pragma once

#include "compiler/frontend/source_kernel.hpp"

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Sets the flags by which the runtime checks a kernel's use of local memory against its launch.
void note_local_memory(llvm::Module &host, llvm::MutableArrayRef<SourceKernel> kernels);

} // namespace scythe::frontend
