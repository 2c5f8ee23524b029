#pragma once

#include "compiler/kernel_ir/call_graph.hpp"

namespace scythe::frontend {

/// In host functions that use sub-groups, makes the lanes meet before and after a branch that
/// singles one out, such as `if (lane == 0)`. Libraries count on that lane's stores coming after
/// the others' earlier ones, as they do on every device, though no barrier says so.
void meet_around_leaders(llvm::Module &host, const FunctionSet &device_code);

} // namespace scythe::frontend
