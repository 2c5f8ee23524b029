#pragma once

#include "compiler/common/lowering.hpp"

namespace scythe {

using Lowering = Lowered (*)(llvm::Module &kernels, const LowerOptions &options);

/// Null for a target that Scythe lacks.
Lowering lowering_for(llvm::StringRef target);

} // namespace scythe
