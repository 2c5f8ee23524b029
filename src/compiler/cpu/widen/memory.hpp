#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

/// Widens a load or a store that differs between lanes, by the shape of its address.
Leaves widen_access(Emitter &out, llvm::Instruction &access);

/// Whether a varying address is worth testing for adjacent lanes before gathering: it comes from
/// ids by masks and choices, as in a butterfly or at a border, and not from data.
bool may_be_adjacent(const Shapes &shapes, const llvm::Value *address);

} // namespace scythe::cpu
