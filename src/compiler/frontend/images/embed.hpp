#pragma once

#include "compiler/frontend/images/run_lowerings.hpp"
#include "compiler/frontend/source_kernel.hpp"

namespace scythe::frontend {

/// Adds the images to the host module, with the descriptors of scythe/abi/descriptor.hpp and the
/// code that registers them. `kernels` must be in the images' order.
void embed(llvm::Module &host, llvm::ArrayRef<SourceKernel> kernels,
           llvm::ArrayRef<TargetImage> images, llvm::ArrayRef<std::string> device_globals);

} // namespace scythe::frontend
