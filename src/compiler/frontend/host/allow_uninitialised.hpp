#pragma once

#include "compiler/kernel_ir/call_graph.hpp"

namespace scythe::frontend {

/// Lets `functions` pass on values that were never set. Programs set a variable in one work-item
/// and broadcast it, and LLVM would conclude that every work-item takes the branch that sets it.
void allow_uninitialised(const FunctionSet &functions);

} // namespace scythe::frontend
