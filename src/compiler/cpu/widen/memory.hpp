#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

/// Widens a load or a store that differs between lanes, by the shape of its address.
Leaves widen_access(Emitter &out, llvm::Instruction &access);

} // namespace scythe::cpu
