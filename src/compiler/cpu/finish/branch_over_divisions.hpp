#pragma once

#include <llvm/IR/Function.h>

namespace scythe::cpu {

/// Puts a scalar division back under the test of integers that chooses it, as in
/// `if (n > 1) x /= n`. With mask registers the code generator would divide always and select, and
/// so wait for quotients that nothing uses. Without them it branches by itself.
void branch_over_divisions(llvm::Function &function);

} // namespace scythe::cpu
