#pragma once

#include <llvm/IR/Function.h>

namespace scythe::cpu {

/// Puts `leap_mark` on the loads of loops that were written for a GPU, where all work-items take a
/// step together: those that walk down a column, or by the size of the group or of the grid.
void mark_leaps(llvm::Function &body);

} // namespace scythe::cpu
