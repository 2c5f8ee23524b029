#pragma once

#include "compiler/common/lowering.hpp"

namespace scythe::nvptx {

/// Lowers kernel IR to the image that scythe/abi/ptx_image.hpp describes.
Lowered lower(llvm::Module &module, const LowerOptions &options);

} // namespace scythe::nvptx
