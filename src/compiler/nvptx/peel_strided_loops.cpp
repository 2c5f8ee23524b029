#include "compiler/nvptx/peel_strided_loops.hpp"

#include "compiler/common/loop_analyses.hpp"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Transforms/Utils/LoopPeel.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

constexpr unsigned unroll_factor = 4;
/// LLVM would not unroll a longer loop so far.
constexpr unsigned max_instructions = 60;

bool divides_by_variable(const SCEV *expression) {
  const auto *division = dyn_cast<SCEVUDivExpr>(expression);
  return division && !isa<SCEVConstant>(division->getRHS());
}

/// One that counts its trips has done the division already.
bool ends_by_a_constant_step(const Loop &loop, ScalarEvolution &evolution) {
  const ICmpInst *test = loop.getLatchCmpInst();
  return test && any_of(test->operands(), [&](Value *side) {
           const auto *counter = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(side));
           return counter && counter->getLoop() == &loop &&
                  isa<SCEVConstant>(counter->getStepRecurrence(evolution));
         });
}

bool would_be_unrolled(const Loop &loop) {
  unsigned size = 0;
  for (const BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block) {
      if (const auto *call = dyn_cast<CallBase>(&instruction); call && call->isConvergent())
        return false;
      ++size;
    }
  return size <= max_instructions && loop.isInnermost() && loop.getExitingBlock() &&
         hasUnrollTransformation(&loop) == TM_Unspecified;
}

} // namespace

void peel_strided_loops(Function &kernel) {
  LoopAnalyses analyses(kernel);
  auto &[known_functions, library, assumptions, dominators, loops, evolution] = analyses;
  for (Loop *loop : loops.getLoopsInPreorder()) {
    if (!would_be_unrolled(*loop) || !evolution.hasLoopInvariantBackedgeTakenCount(loop) ||
        !SCEVExprContains(evolution.getBackedgeTakenCount(loop), divides_by_variable) ||
        ends_by_a_constant_step(*loop, evolution))
      continue;
    simplifyLoop(loop, &dominators, &loops, &evolution, &assumptions, nullptr, false);
    formLCSSARecursively(*loop->getOutermostLoop(), dominators, &loops, &evolution);
    ValueToValueMapTy copies;
    if (!canPeel(loop))
      continue;
    peelLoop(loop, 1, false, &loops, &evolution, dominators, &assumptions, true, copies);
    // Its count now looks too dear to compute.
    addStringMetadataToLoop(loop, "llvm.loop.unroll.count", unroll_factor);
  }
}

} // namespace scythe::nvptx
