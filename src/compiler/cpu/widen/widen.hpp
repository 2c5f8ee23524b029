#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

struct Widened {
  llvm::Function *body;
  std::vector<SerialWork> serial_work;
};

/// Replaces a body with one that runs a vector of work-items, one in each lane. Uniform values stay
/// scalar, and blocks run under masks in the schedule's order. Work-group barriers stay as calls.
Widened widen(llvm::Function &body, Variant variant, const Isa &isa, FormFinder find_form);

} // namespace scythe::cpu
