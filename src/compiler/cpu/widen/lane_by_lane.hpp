#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

/// Runs `instruction` in a loop over the active lanes, from the lowest. Right for any instruction.
Leaves emit_lane_by_lane(Emitter &out, llvm::Instruction &instruction);

/// The same, noted for `-Rpass=scythe` as `what`.
Leaves serialise(Emitter &out, llvm::Instruction &instruction, const llvm::Twine &what);

} // namespace scythe::cpu
