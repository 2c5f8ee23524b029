#include "compiler/nvptx/loop_facts.hpp"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/InstrTypes.h>

using namespace llvm;

namespace scythe::nvptx {

std::size_t size_of(const Loop &loop) {
  std::size_t size = 0;
  for (const BasicBlock *block : loop.blocks())
    size += block->size();
  return size;
}

bool has_convergent_call(const Loop &loop) {
  for (const BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block)
      if (const auto *call = dyn_cast<CallBase>(&instruction); call && call->isConvergent())
        return true;
  return false;
}

bool divides_to_count(const Loop &loop, ScalarEvolution &evolution) {
  return evolution.hasLoopInvariantBackedgeTakenCount(&loop) &&
         SCEVExprContains(evolution.getBackedgeTakenCount(&loop), [](const SCEV *expression) {
           const auto *division = dyn_cast<SCEVUDivExpr>(expression);
           return division && !isa<SCEVConstant>(division->getRHS());
         });
}

} // namespace scythe::nvptx
