#include "compiler/kernel_ir/shield_divisions.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace scythe {
namespace {

bool is_division_that_may_trap(const Instruction &instruction) {
  return instruction.isIntDivRem() && !isSafeToSpeculativelyExecute(&instruction);
}

} // namespace

PreservedAnalyses ShieldDivisions::run(Function &function, FunctionAnalysisManager &analyses) {
  const LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
  const DominatorTree &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  for (const BasicBlock &block : function) {
    Loop *loop = loops.getLoopFor(&block);
    if (!loop || !loop->isInnermost() || none_of(block, is_division_that_may_trap))
      continue;
    const BasicBlock *latch = loop->getLoopLatch();
    // A loop that is merely forbidden would draw a warning under `#pragma omp simd`.
    if (!latch || !dominators.dominates(&block, latch))
      addStringMetadataToLoop(loop, "llvm.loop.isvectorized", 1);
  }
  return PreservedAnalyses::all();
}

} // namespace scythe
