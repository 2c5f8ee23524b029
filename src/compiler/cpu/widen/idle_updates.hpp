#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

/// The active lanes less those whose relaxed addition of zero nobody would miss, or null if
/// `atomic` is nothing of the kind. The counts that a group merges into a larger table are mostly
/// zero.
llvm::Value *lanes_that_change_memory(Emitter &out, llvm::Instruction &atomic);

} // namespace scythe::cpu
