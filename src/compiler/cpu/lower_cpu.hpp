#pragma once

#include "compiler/common/lowering.hpp"

namespace scythe::cpu {

/// Vectorises every kernel, one work-item to a lane, into assembly for one level of x86-64.
Lowered lower(llvm::Module &module, const LowerOptions &options);

} // namespace scythe::cpu
