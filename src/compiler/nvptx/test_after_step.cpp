#include "compiler/nvptx/test_after_step.hpp"

#include "compiler/common/loop_analyses.hpp"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace scythe::nvptx {
namespace {

/// Whether adding `stride` keeps the order of all these values.
bool has_room(const ConstantRange &values, const APInt &stride, bool is_signed) {
  return (is_signed ? values.signedAddMayOverflow(stride)
                    : values.unsignedAddMayOverflow(stride)) ==
         ConstantRange::OverflowResult::NeverOverflows;
}

void try_to_move_test(PHINode &counter, const BasicBlock &latch, ScalarEvolution &evolution) {
  auto *step = dyn_cast<Instruction>(counter.getIncomingValueForBlock(&latch));
  const APInt *stride = nullptr;
  if (!counter.getType()->isIntegerTy() || !step || step->getParent() != &latch ||
      !match(step, m_Add(m_Specific(&counter), m_APInt(stride))))
    return;
  for (User *user : make_early_inc_range(counter.users())) {
    auto *test = dyn_cast<ICmpInst>(user);
    const APInt *bound = nullptr;
    if (!test || test->getParent() != &latch || test->comesBefore(step) ||
        !match(test->getOperand(1), m_APInt(bound)))
      continue;
    const SCEV *values = evolution.getSCEV(&counter);
    const ConstantRange range =
        test->isSigned() ? evolution.getSignedRange(values) : evolution.getUnsignedRange(values);
    if (!has_room(range, *stride, test->isSigned()) || !has_room(*bound, *stride, test->isSigned()))
      continue;
    step->dropPoisonGeneratingFlags();
    test->dropPoisonGeneratingFlags();
    test->setOperand(0, step);
    test->setOperand(1, ConstantInt::get(counter.getType(), *bound + *stride));
  }
}

} // namespace

void test_after_step(Function &kernel) {
  LoopAnalyses analyses(kernel);
  for (const Loop *loop : analyses.loops.getLoopsInPreorder())
    if (const BasicBlock *latch = loop->getLoopLatch())
      for (PHINode &counter : loop->getHeader()->phis())
        try_to_move_test(counter, *latch, analyses.evolution);
}

} // namespace scythe::nvptx
