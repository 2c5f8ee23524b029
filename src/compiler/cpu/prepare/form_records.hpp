#pragma once

#include "compiler/common/lowering.hpp"
#include "compiler/cpu/body.hpp"

namespace scythe::cpu {

/// Merges the accesses to neighbouring fields into one of a short vector, wherever each lane has
/// a record of its own. An array of `float4` is then read whole and transposed, not gathered.
void form_records(llvm::Function &body, Variant variant, const Steps &steps);

} // namespace scythe::cpu
