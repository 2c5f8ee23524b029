#pragma once

#include <llvm/IR/Function.h>

namespace scythe::cpu {

/// Computes the addresses of each gather and scatter right beside it, from 32-bit indices where
/// those are enough. The code generator sees one block at a time, and would otherwise use 64-bit
/// pointers, and so twice the instructions, for whatever the optimiser has shared or hoisted.
void narrow_gathers(llvm::Function &function);

} // namespace scythe::cpu
