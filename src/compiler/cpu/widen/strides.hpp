#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

/// For an instruction with a strided shape: lane 0's value, and whether the stride holds.
Wide emit_stride(Emitter &out, llvm::Instruction &instruction);

} // namespace scythe::cpu
