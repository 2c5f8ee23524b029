#pragma once

#include <llvm/Transforms/Scalar/LoopPassManager.h>

namespace scythe {

/// LLVM's recognition of loop idioms, told that one instruction counts a word's set bits, which
/// its model of NVIDIA's GPUs does not know.
struct CountBits : llvm::PassInfoMixin<CountBits> {
  static llvm::PreservedAnalyses run(llvm::Loop &loop, llvm::LoopAnalysisManager &analyses,
                                     llvm::LoopStandardAnalysisResults &results,
                                     llvm::LPMUpdater &updater);
};

} // namespace scythe
