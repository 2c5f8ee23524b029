#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

/// Widens an atomic update. Where all lanes have one address, they combine first and update it
/// once.
Leaves widen_atomic(Emitter &out, llvm::Instruction &atomic);

} // namespace scythe::cpu
