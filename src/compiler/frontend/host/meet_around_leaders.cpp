#include "compiler/frontend/host/meet_around_leaders.hpp"

#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

FunctionSet functions_using(Module &host, ArrayRef<Builtin> builtins) {
  SmallVector<Function *> declarations;
  for (const Builtin builtin : builtins)
    if (Function *declaration = host.getFunction(name_of(builtin)))
      declarations.push_back(declaration);
  return functions_reaching(declarations);
}

/// What `queries` return, and all that is computed from it. The code is not optimised yet, so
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

void insert_meetings(Function &function, const FunctionSet &queries) {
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
  for (Instruction *place : places) {
    IRBuilder<> builder(place);
    FunctionCallee meet = function.getParent()->getOrInsertFunction(
        name_of(Builtin::sub_group_barrier), builder.getVoidTy());
    builder.CreateCall(meet)->setDoesNotThrow();
  }
}

} // namespace

void meet_around_leaders(Module &host, const FunctionSet &device_code) {
  const FunctionSet sub_group_code =
      functions_using(host, {Builtin::sub_group_barrier, Builtin::ballot, Builtin::shuffle,
                             Builtin::reduce, Builtin::meet});
  FunctionSet queries =
      functions_using(host, {Builtin::lane_id, Builtin::local_id, Builtin::global_id});
  queries.remove_if([&](Function *function) { return sub_group_code.contains(function); });
  // A lane that holds a lock must not wait for those that spin on it.
  const FunctionSet may_lock = functions_using(host, {Builtin::atomic, Builtin::compare_exchange});

  for (Function *function : sub_group_code)
    if (!function->isDeclaration() && device_code.contains(function) &&
        !may_lock.contains(function))
      insert_meetings(*function, queries);
}

} // namespace scythe::frontend
