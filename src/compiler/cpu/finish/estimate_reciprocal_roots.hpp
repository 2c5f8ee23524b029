#pragma once

#include "compiler/cpu/isa.hpp"

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::cpu {

/// Computes an approximate `1 / sqrt(x)` on vectors of `float` from AVX-512's estimate and one
/// Newton step: within 2 units in the last place, and without the slow divider.
void estimate_reciprocal_roots(llvm::Function &body, const Isa &isa);

} // namespace scythe::cpu
