#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

/// One lane of `value`. The instructions that `repeats` accepts are done again as scalars, up to
/// `depth` of them in a chain, and any other's result is extracted.
llvm::Value *one_lane(Emitter &out, llvm::Value *value, unsigned lane,
                      llvm::function_ref<bool(const llvm::Instruction &)> repeats,
                      unsigned depth = 8);

/// Runs `instruction` in a loop over the active lanes, from the lowest. Right for any instruction.
Leaves emit_lane_by_lane(Emitter &out, llvm::Instruction &instruction);

/// The same, noted for `-Rpass=scythe` as `what`.
Leaves serialise(Emitter &out, llvm::Instruction &instruction, const llvm::Twine &what);

} // namespace scythe::cpu
