#pragma once

#include "compiler/frontend/host/take_annotations.hpp"
#include "compiler/frontend/source_kernel.hpp"

namespace scythe::frontend {

/// Describes the kernel of each `__scythe_mark_kernel` call, and removes the calls. Each starts
/// with `flags`.
std::vector<SourceKernel> find_kernels(llvm::Module &host, const Annotations &annotations,
                                       unsigned flags);

} // namespace scythe::frontend
