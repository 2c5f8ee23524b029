#pragma once

#include "compiler/cpu/finish/group_loop.hpp"

namespace scythe::cpu {

/// Fills the runner of a `range` kernel. `whole`, if there is one, takes the full vectors of each
/// piece of a row, and `rest` the others. Up to `band` rows, a power of two, take turns vector by
/// vector.
void run_range(llvm::Function &runner, const KernelInfo &info, const FinishedBody *whole,
               const FinishedBody &rest, unsigned band);

} // namespace scythe::cpu
