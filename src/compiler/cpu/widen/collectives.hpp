#pragma once

#include "compiler/cpu/widen/emitter.hpp"

#include <scythe/abi/builtins.hpp>

namespace scythe::cpu {

/// Widens a sub-group operation, with the vector as the sub-group.
Wide widen_collective(Emitter &out, llvm::CallInst &call);

/// The active lanes of `values` combined, in the order that `__scythe_reduce` promises.
llvm::Value *reduce_lanes(Emitter &out, llvm::Value *values, abi::Combine operation,
                          bool is_signed);

} // namespace scythe::cpu
