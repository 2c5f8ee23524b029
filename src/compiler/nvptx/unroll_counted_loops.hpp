#pragma once

#include "compiler/common/lowering.hpp"

namespace scythe::nvptx {

/// Unrolls short loops with a constant count further, so that more of their loads are in flight
/// together. `ptxas` does this itself where the count is unknown.
void unroll_counted_loops(llvm::Function &kernel, const Steps &steps);

} // namespace scythe::nvptx
