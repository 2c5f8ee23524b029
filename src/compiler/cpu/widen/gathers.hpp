#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

/// Widens an access whose lanes may be anywhere, giving the value that an `Access` has. A rare one
/// is made small rather than fast.
llvm::Value *gather_or_scatter(Emitter &out, llvm::Instruction &access, bool is_rare);

} // namespace scythe::cpu
