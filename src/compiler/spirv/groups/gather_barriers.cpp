#include "compiler/spirv/groups/gather_barriers.hpp"

#include "compiler/common/call_library.hpp"
#include "compiler/common/convergence.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/spirv/groups/hub.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

bool may_differ_in_group(const Instruction &instruction) {
  return is_source_of_variation(instruction) || is_meeting(instruction) ||
         called_builtin(instruction) == Builtin::sub_group_id;
}

/// The blocks that only some work-items of a group may come to.
SetVector<const BasicBlock *> find_partial_blocks(Function &kernel) {
  const PostDominatorTree joins(kernel);
  SetVector<const BasicBlock *> partial;
  SetVector<const Instruction *> varying;
  for (const Instruction &instruction : instructions(kernel))
    if (may_differ_in_group(instruction))
      varying.insert(&instruction);

  for (std::size_t next = 0; next < varying.size(); ++next) {
    const Instruction &instruction = *varying[next];
    for (const User *user : instruction.users())
      varying.insert(cast<Instruction>(user));
    const BasicBlock *split = instruction.getParent();
    if (!instruction.isTerminator() || succ_size(split) < 2 || partial.contains(split))
      continue;

    const BasicBlock *join = joins.getNode(split)->getIDom()->getBlock();
    if (join)
      varying.insert_range(make_pointer_range(join->phis()));
    SetVector<const BasicBlock *> region(from_range, successors(split));
    for (std::size_t index = 0; index < region.size(); ++index)
      if (const BasicBlock *block = region[index]; block != join) {
        region.insert_range(successors(block));
        if (partial.insert(block))
          varying.insert_range(make_pointer_range(*block));
      }
  }
  return partial;
}

} // namespace

void gather_barriers(Function &kernel) {
  const SmallVector<CallInst *> barriers = calls_to(Builtin::work_group_barrier, kernel);
  if (barriers.empty())
    return;
  const SetVector<const BasicBlock *> partial = find_partial_blocks(kernel);
  if (none_of(barriers, [&](const CallInst *call) { return partial.contains(call->getParent()); }))
    return;

  IRBuilder<> builder(&kernel.getEntryBlock().front());
  Value *trips = builder.CreateAlloca(builder.getInt32Ty(), nullptr, "trips");
  builder.SetInsertPointPastAllocas(&kernel);
  builder.CreateStore(builder.getInt32(0), trips);
  // Holds the number of the latest trip that any work-item ended at a barrier.
  Value *stamp = hub_memory(builder, 4);
  builder.CreateStore(builder.getInt32(0), stamp);

  build_hub(kernel, barriers, Pace::together, [&](IRBuilderBase &hub, Value *has_returned) {
    Value *trip = hub.CreateAdd(hub.CreateLoad(hub.getInt32Ty(), trips), hub.getInt32(1));
    hub.CreateStore(trip, trips);
    Value *any_remain = call_library(hub, "__scythe_spirv_any_remain", hub.getInt1Ty(),
                                     {stamp, trip, hub.CreateNot(has_returned)});
    return Turn{.may_go = hub.getTrue(), .is_over = hub.CreateNot(any_remain)};
  });
}

} // namespace scythe::spirv
