#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

/// Widens an instruction that is no call and touches no memory.
Leaves widen_arithmetic(Emitter &out, llvm::Instruction &instruction);

} // namespace scythe::cpu
