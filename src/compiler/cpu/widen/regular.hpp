#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

/// An access whose lanes start at `first` and are `spacing` elements apart. It does without a mask
/// wherever one is costly and idle lanes can do no harm.
llvm::Value *regular_access(Emitter &out, llvm::Instruction &access, llvm::Value *first,
                            std::int64_t spacing);

} // namespace scythe::cpu
