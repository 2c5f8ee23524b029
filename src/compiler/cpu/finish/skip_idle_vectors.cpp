#include "compiler/cpu/finish/skip_idle_vectors.hpp"

#include "compiler/common/loop_analyses.hpp"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

bool has_effects(const BasicBlock &block) {
  return any_of(block, [](const Instruction &step) { return step.mayHaveSideEffects(); });
}

bool leaves_results(const Loop &loop) {
  return any_of(loop.blocks(), [&](const BasicBlock *block) {
    return any_of(*block, [&](const Instruction &step) {
      return any_of(step.users(),
                    [&](const User *user) { return !loop.contains(cast<Instruction>(user)); });
    });
  });
}

/// Whether `left predicate right` holds in every turn of `loop` after one in which it does.
bool stays_true(CmpInst::Predicate predicate, const SCEV *left, const SCEV *right, const Loop &loop,
                ScalarEvolution &evolution) {
  if (predicate == CmpInst::ICMP_NE && right->isZero())
    predicate = CmpInst::ICMP_UGT;
  const auto *counter = dyn_cast<SCEVAddRecExpr>(left);
  // A counter that stays below the sign bit cannot wrap by a positive step.
  return counter && counter->getLoop() == &loop && counter->isAffine() &&
         evolution.isKnownNonNegative(counter) &&
         evolution.isKnownPositive(counter->getStepRecurrence(evolution)) &&
         evolution.isLoopInvariant(right, &loop) &&
         (ICmpInst::isGT(predicate) || ICmpInst::isGE(predicate));
}

/// Whether the header's test, once it has sent a turn straight to the latch, always will.
bool stays_idle(const Loop &loop, ScalarEvolution &evolution) {
  BasicBlock *header = loop.getHeader();
  const BasicBlock *latch = loop.getLoopLatch();
  const auto *guard = dyn_cast<BranchInst>(header->getTerminator());
  const auto *test =
      guard && guard->isConditional() ? dyn_cast<ICmpInst>(guard->getCondition()) : nullptr;
  if (!test || !latch || latch == header || loop.getExitingBlock() != latch ||
      !loop.getExitBlock() || count(successors(header), latch) != 1 || has_effects(*header) ||
      has_effects(*latch) || leaves_results(loop) ||
      !evolution.hasLoopInvariantBackedgeTakenCount(&loop))
    return false;
  const CmpInst::Predicate is_idle =
      guard->getSuccessor(0) == latch ? test->getPredicate() : test->getInversePredicate();
  const SCEV *left = evolution.getSCEV(test->getOperand(0));
  const SCEV *right = evolution.getSCEV(test->getOperand(1));
  return stays_true(is_idle, left, right, loop, evolution) ||
         stays_true(CmpInst::getSwappedPredicate(is_idle), right, left, loop, evolution);
}

} // namespace

void skip_idle_vectors(Function &runner) {
  LoopAnalyses analyses(runner);
  const auto chosen = filter_to_vector(analyses.loops.getLoopsInPreorder(), [&](const Loop *loop) {
    return loop->isInnermost() && stays_idle(*loop, analyses.evolution);
  });
  for (const Loop *loop : chosen) {
    BasicBlock *header = loop->getHeader();
    BasicBlock *latch = loop->getLoopLatch();
    BasicBlock *exit = loop->getExitBlock();
    for (PHINode &phi : exit->phis())
      phi.addIncoming(phi.getIncomingValueForBlock(latch), header);
    latch->removePredecessor(header, /*KeepOneInputPHIs=*/true);
    header->getTerminator()->replaceSuccessorWith(latch, exit);
  }
}

} // namespace scythe::cpu
