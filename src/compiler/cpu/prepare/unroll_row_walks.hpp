#pragma once

#include "compiler/common/lowering.hpp"
#include "compiler/cpu/body.hpp"

namespace scythe::cpu {

/// Unrolls the short loops in which each lane reads along a row of its own, as in a product of a
/// matrix and a vector. The loads of four trips then form a record, which takes one load a lane.
void unroll_row_walks(llvm::Function &body, Variant variant, const Steps &steps);

} // namespace scythe::cpu
