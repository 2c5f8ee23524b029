#pragma once

#include "compiler/cpu/analysis/shapes.hpp"
#include "compiler/cpu/isa.hpp"

namespace scythe::cpu {

/// The time that a vector of work-items would take, where running them one after another takes 1.
double widened_cost(const Shapes &shapes, const llvm::Function &body, const Isa &isa);

/// A close call goes to the vectors, which have more loads in flight.
inline bool widening_pays(double cost) { return cost <= 1.25; }

} // namespace scythe::cpu
