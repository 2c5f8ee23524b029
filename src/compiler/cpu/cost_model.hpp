#pragma once

#include "compiler/cpu/body.hpp"
#include "compiler/cpu/isa.hpp"

namespace scythe::cpu {

/// Whether a vector of work-items would run `body` faster than they would one after another.
bool widening_pays(llvm::Function &body, Variant variant, const Isa &isa);

} // namespace scythe::cpu
