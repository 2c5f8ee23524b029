#include "compiler/cpu/prepare/mark_leaps.hpp"

#include "compiler/common/loop_analyses.hpp"
#include "compiler/cpu/analysis/address.hpp"
#include "compiler/cpu/body.hpp"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// In bytes. The processor follows shorter steps by itself.
constexpr std::uint64_t shortest_leap = 512;

bool leaps(const SCEV *address, const Loop &loop, ScalarEvolution &evolution) {
  if (evolution.isLoopInvariant(address, &loop))
    return false;
  const auto *walk = dyn_cast<SCEVAddRecExpr>(address);
  const auto *step = walk ? dyn_cast<SCEVConstant>(walk->getStepRecurrence(evolution)) : nullptr;
  return !step || step->getAPInt().abs().uge(shortest_leap);
}

} // namespace

void mark_leaps(Function &body) {
  // In a tile, the next vector lies below this one rather than beside it.
  if (!input(body, Input::local_y)->use_empty() || !input(body, Input::global_y)->use_empty())
    return;
  LoopAnalyses analyses(body);
  for (Instruction &instruction : instructions(body)) {
    auto *load = dyn_cast<LoadInst>(&instruction);
    const Loop *loop = load ? analyses.loops.getLoopFor(load->getParent()) : nullptr;
    if (loop && !is_group_memory(*getUnderlyingObject(load->getPointerOperand()), body) &&
        leaps(analyses.evolution.getSCEV(load->getPointerOperand()), *loop, analyses.evolution))
      load->setMetadata(leap_mark, MDNode::get(body.getContext(), {}));
  }
}

} // namespace scythe::cpu
