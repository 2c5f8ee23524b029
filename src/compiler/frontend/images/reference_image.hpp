#pragma once

#include "compiler/frontend/images/run_lowerings.hpp"
#include "compiler/frontend/source_kernel.hpp"

#include <llvm/ADT/StringMap.h>

namespace scythe::frontend {

/// By each kernel's symbol, the bytes of the variables on its deepest chain of calls. Before any
/// simplification, that is what host code has too.
llvm::StringMap<std::uint64_t> measure_private_memory(llvm::Module &module);

/// Appends the image of scythe/abi/reference_image.hpp, if it is needed. `kernels` must be in the
/// images' order.
void add_reference_image(std::vector<TargetImage> &images, llvm::ArrayRef<SourceKernel> kernels,
                         const llvm::StringMap<std::uint64_t> &private_bytes);

} // namespace scythe::frontend
