#pragma once

#include "compiler/kernel_ir/call_graph.hpp"

namespace scythe {

/// The instructions just before and just after each branch that singles out a lane, such as
/// `if (lane == 0)`. `queries` are the functions that tell a lane its position.
llvm::SetVector<llvm::Instruction *> places_around_leaders(llvm::Function &function,
                                                           const FunctionSet &queries);

} // namespace scythe
