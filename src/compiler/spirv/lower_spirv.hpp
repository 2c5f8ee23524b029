#pragma once

#include "compiler/common/lowering.hpp"

namespace scythe::spirv {

/// Lowers kernel IR to the image of scythe/abi/spirv_image.hpp.
Lowered lower(llvm::Module &module, const LowerOptions &options);

} // namespace scythe::spirv
