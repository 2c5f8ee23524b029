#pragma once

#include <llvm/IR/PassManager.h>

namespace scythe {

/// Keeps LLVM's loop vectoriser from loops that divide by a variable under a condition. If all
/// turns have the same operands, LLVM 22 divides only where the first lane meets the condition, and
/// makes every lane's address from that result. x86 has no vector division, so little is lost.
struct ShieldDivisions : llvm::PassInfoMixin<ShieldDivisions> {
  static llvm::PreservedAnalyses run(llvm::Function &function,
                                     llvm::FunctionAnalysisManager &analyses);
};

} // namespace scythe
