#pragma once

#include "compiler/cpu/body.hpp"

namespace scythe::cpu {

/// Lets the members of a masked operation come to it from different branches or loop trips, which
/// lanes in lockstep would never do. Where that might happen, the body becomes a loop that holds
/// every lane at its next operation and lets go those whose turn it is. Other bodies are left as
/// they are. `body` has the form that a `Schedule` needs, and may lose it.
void gather_lanes(llvm::Function &body, Variant variant);

} // namespace scythe::cpu
