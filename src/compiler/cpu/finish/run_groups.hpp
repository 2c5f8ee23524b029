// Each of these fills the runner of an `nd_range` kernel.
#pragma once

#include "compiler/cpu/finish/group_loop.hpp"

namespace scythe::cpu {

/// The attribute of a runner that has a loop for each phase.
inline constexpr llvm::StringLiteral phases_attribute = "scythe-phases";

/// Runs one group after another, from barrier to barrier.
void run_nd_range(llvm::Function &runner, const KernelInfo &info, const FinishedBody &body);

/// Runs each row across all neighbouring groups before the next, since the processor prefetches
/// long rows and not tiles.
void run_row_by_row(llvm::Function &runner, const KernelInfo &info, const FinishedBody &body);

} // namespace scythe::cpu
