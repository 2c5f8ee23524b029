#include "compiler/kernel_ir/leaders.hpp"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace scythe {
namespace {

/// What `queries` return, and all that is computed from it. The code may not be optimised yet, so
/// values also travel through local variables.
SetVector<Value *> find_positions(Function &function, const FunctionSet &queries) {
  SetVector<Value *> positions;
  for (Instruction &instruction : instructions(function))
    if (queries.contains(callee_of(instruction)))
      positions.insert(&instruction);
  for (std::size_t next = 0; next < positions.size(); ++next)
    for (User *user : positions[next]->users()) {
      auto *store = dyn_cast<StoreInst>(user);
      if (store && isa<AllocaInst>(store->getPointerOperand()))
        positions.insert(store->getPointerOperand());
      else if (isa<LoadInst, CastInst, BinaryOperator>(user))
        positions.insert(user);
    }
  return positions;
}

bool singles_out_a_lane(Value *condition, const SetVector<Value *> &positions) {
  const auto is_position = [&](Value *value) { return positions.contains(value); };
  const auto *test = dyn_cast<ICmpInst>(condition);
  return test ? test->isEquality() && any_of(test->operands(), is_position)
              : is_position(condition);
}

} // namespace

SetVector<Instruction *> places_around_leaders(Function &function, const FunctionSet &queries) {
  const SetVector<Value *> positions = find_positions(function, queries);
  const PostDominatorTree joins(function);
  SetVector<Instruction *> places;
  for (BasicBlock &block : function) {
    auto *branch = dyn_cast<BranchInst>(block.getTerminator());
    if (!branch || !branch->isConditional() ||
        !singles_out_a_lane(branch->getCondition(), positions))
      continue;
    places.insert(branch);
    if (BasicBlock *join = joins.getNode(&block)->getIDom()->getBlock())
      places.insert(&*join->getFirstInsertionPt());
  }
  return places;
}

} // namespace scythe
