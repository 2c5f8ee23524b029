#pragma once

#include "compiler/frontend/images/run_lowerings.hpp"
#include "compiler/frontend/source_kernel.hpp"

namespace scythe::frontend {

/// The kernels as an image lists them, with the `KernelInfo` that they have in `lowered`. Those
/// that were left out of it come last.
std::vector<SourceKernel> in_image_order(llvm::ArrayRef<SourceKernel> kernels,
                                         llvm::Module &lowered);

/// Adds the images to the host module, with the descriptors of scythe/abi/descriptor.hpp and the
/// code that registers them. `kernels` must be in the images' order.
void embed(llvm::Module &host, llvm::ArrayRef<SourceKernel> kernels,
           llvm::ArrayRef<TargetImage> images, llvm::ArrayRef<std::string> device_globals);

} // namespace scythe::frontend
