#include "compiler/spirv/groups/keep_lockstep.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/kernel.hpp"
#include "compiler/kernel_ir/leaders.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

bool is_atomic(const Instruction &instruction) { return instruction.isAtomic(); }

/// Those after a loop with an atomic operation. A lane that holds a lock there must not wait for
/// the lanes that spin on it.
df_iterator_default_set<BasicBlock *> blocks_that_may_hold_locks(Function &kernel) {
  df_iterator_default_set<BasicBlock *> blocks;
  for (auto cycle = scc_begin(&kernel); !cycle.isAtEnd(); ++cycle)
    if (cycle.hasCycle() &&
        any_of(*cycle, [](BasicBlock *block) { return any_of(*block, is_atomic); }))
      for_each(depth_first_ext(cycle->front(), blocks), [](BasicBlock *) {});
  return blocks;
}

FunctionSet position_queries(Module &module) {
  FunctionSet queries;
  for (const Builtin builtin : {Builtin::lane_id, Builtin::local_id, Builtin::global_id})
    if (Function *declaration = module.getFunction(name_of(builtin)))
      queries.insert(declaration);
  return queries;
}

} // namespace

bool has_sub_group_operations(const Function &kernel) {
  return any_of(instructions(kernel), [](const Instruction &instruction) {
    const std::optional<Builtin> builtin = called_builtin(instruction);
    return builtin && is_sub_group_operation(*builtin);
  });
}

void keep_lockstep(Function &kernel) {
  SetVector<Instruction *> places;
  if (has_sub_group_operations(kernel))
    places = places_around_leaders(kernel, position_queries(*kernel.getParent()));
  if (kernel_info(kernel).flags & abi::expects_lockstep)
    for (Instruction &access : instructions(kernel))
      if (const Value *address = getLoadStorePointerOperand(&access);
          address && access.isVolatile() && !isa<AllocaInst>(getUnderlyingObject(address)))
        places.insert(&access);
  if (places.empty())
    return;

  const auto locked = blocks_that_may_hold_locks(kernel);
  for (Instruction *place : places)
    if (IRBuilder<> builder(place); !locked.contains(place->getParent()))
      call_builtin(builder, Builtin::sub_group_barrier, builder.getVoidTy(), {});
}

} // namespace scythe::spirv
