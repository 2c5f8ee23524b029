#include "compiler/nvptx/peel_strided_loops.hpp"

#include "compiler/common/loop_analyses.hpp"
#include "compiler/nvptx/loop_facts.hpp"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Transforms/Utils/LoopPeel.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

constexpr unsigned unroll_factor = 4;
/// LLVM would not unroll a longer loop so far.
constexpr unsigned max_instructions = 60;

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
  return size_of(loop) <= max_instructions && !has_convergent_call(loop) && loop.isInnermost() &&
         loop.getExitingBlock() && hasUnrollTransformation(&loop) == TM_Unspecified;
}

} // namespace

void peel_strided_loops(Function &kernel) {
  LoopAnalyses analyses(kernel);
  auto &[known_functions, library, assumptions, dominators, loops, evolution] = analyses;
  for (Loop *loop : loops.getLoopsInPreorder()) {
    if (!would_be_unrolled(*loop) || !divides_to_count(*loop, evolution) ||
        ends_by_a_constant_step(*loop, evolution))
      continue;
    analyses.canonicalise(*loop);
    ValueToValueMapTy copies;
    if (!canPeel(loop))
      continue;
    peelLoop(loop, 1, false, &loops, &evolution, dominators, &assumptions, true, copies);
    // Its count now looks too dear to compute.
    addStringMetadataToLoop(loop, "llvm.loop.unroll.count", unroll_factor);
  }
}

} // namespace scythe::nvptx
