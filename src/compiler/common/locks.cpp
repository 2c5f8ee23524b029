#include "compiler/common/locks.hpp"

#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace scythe {
namespace {

using Instructions = SmallSetVector<const Instruction *, 16>;

/// What `value` is computed from, going through the instructions that `follow` accepts.
Instructions sources_of(const Value *value, function_ref<bool(const Instruction &)> follow) {
  Instructions sources;
  const auto visit = [&](const Value *source) {
    if (const auto *instruction = dyn_cast<Instruction>(source);
        instruction && follow(*instruction))
      sources.insert(instruction);
  };
  visit(value);
  for (unsigned index = 0; index < sources.size(); ++index)
    for_each(sources[index]->operands(), visit);
  return sources;
}

bool is_own_position(const Value *value) {
  return any_of(
      sources_of(value, [](const Instruction &step) { return !step.mayReadFromMemory(); }),
      [](const Instruction *source) {
        const std::optional<Builtin> query = called_builtin(*source);
        return query == Builtin::lane_id || query == Builtin::local_id ||
               query == Builtin::global_id;
      });
}

/// Whether `block` lies under a test such as `if (local_id == 0)`.
bool is_for_one_lane(const BasicBlock *block, const DominatorTree &dominators) {
  using namespace PatternMatch;
  for (const DomTreeNode *node = dominators.getNode(block)->getIDom(); node;
       node = node->getIDom()) {
    CmpPredicate predicate;
    Value *position = nullptr;
    BasicBlock *yes = nullptr;
    BasicBlock *no = nullptr;
    if (match(node->getBlock()->getTerminator(),
              m_Br(m_ICmp(predicate, m_Value(position), m_Value()), yes, no)) &&
        ICmpInst::isEquality(predicate) && is_own_position(position) &&
        dominators.dominates(
            BasicBlockEdge(node->getBlock(), predicate == CmpInst::ICMP_EQ ? yes : no), block))
      return true;
  }
  return false;
}

/// A loop that retries with a new operand makes progress; one that repeats itself is waiting.
bool takes_lock(const Instruction &access, const Loop &loop) {
  const auto *update = dyn_cast<AtomicRMWInst>(&access);
  const bool claims =
      update ? is_contained({AtomicRMWInst::Xchg, AtomicRMWInst::Or}, update->getOperation())
             : isa<AtomicCmpXchgInst>(access);
  return claims && loop.hasLoopInvariantOperands(&access);
}

} // namespace

Spin find_spin(Function &kernel) {
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  Spin worst;
  for (const Loop *loop : loops.getLoopsInPreorder()) {
    SmallVector<BasicBlock *> exits;
    loop->getExitingBlocks(exits);
    for (const BasicBlock *exit : exits)
      for (const Instruction *source :
           sources_of(exit->getTerminator(),
                      [&](const Instruction &step) { return loop->contains(&step); })) {
        if (!source->isAtomic() && !source->isVolatile())
          continue;
        const bool locks = takes_lock(*source, *loop);
        worst = {source, locks && !is_for_one_lane(source->getParent(), dominators),
                 locks || worst.takes_lock};
        if (worst.may_deadlock)
          return worst;
      }
  }
  return worst;
}

} // namespace scythe
