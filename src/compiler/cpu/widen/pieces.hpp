#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

/// For an access whose guess has failed because its lanes lie in several rows. The stride may still
/// hold within each register's worth of them: if the rows are that long, or lie end to end. Where
/// it does not, runs `otherwise`. Returns as an `Access` does.
llvm::Value *access_in_pieces(Emitter &out, llvm::Instruction &access,
                              llvm::function_ref<llvm::Value *()> otherwise);

} // namespace scythe::cpu
