#include "compiler/cpu/atomics/mark_deferrable.hpp"

#include "compiler/cpu/atomics/local.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/MemoryLocation.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

SyncScope::ID deferred_scope(const Instruction &instruction) {
  return instruction.getContext().getOrInsertSyncScopeID("scythe.deferred");
}

bool is_blind_addition(const Instruction &instruction) {
  using Op = AtomicRMWInst;
  const auto *update = dyn_cast<Op>(&instruction);
  return update && update->use_empty() && !update->isVolatile() &&
         update->getOrdering() == AtomicOrdering::Monotonic &&
         is_contained({Op::Add, Op::Sub, Op::FAdd, Op::FSub}, update->getOperation()) &&
         is_contained({32U, 64U}, update->getType()->getScalarSizeInBits()) &&
         !update->getType()->isVectorTy();
}

/// Whether another thread may learn from `instruction` that earlier additions have been made, or
/// be waited for by it.
bool may_synchronise(const Instruction &instruction) {
  if (isa<FenceInst>(instruction))
    return getAtomicSyncScopeID(&instruction) != SyncScope::SingleThread;
  if (!instruction.isAtomic())
    return instruction.isVolatile() || called_builtin(instruction) == Builtin::root_barrier;
  const auto *update = dyn_cast<AtomicRMWInst>(&instruction);
  const bool is_silent = update && update->use_empty() &&
                         update->getOrdering() == AtomicOrdering::Monotonic &&
                         update->getOperation() != AtomicRMWInst::Xchg;
  return !is_silent && !is_local(MemoryLocation::get(&instruction).Ptr);
}

/// Whether C++ lets `access` name an object of `type`. Integers' names do not tell their sizes.
bool may_have_type(const Instruction &access, const Type &type) {
  const MDNode *tag = access.getMetadata(LLVMContext::MD_tbaa);
  const auto *accessed = tag ? dyn_cast<MDNode>(tag->getOperand(1)) : nullptr;
  const auto *name = accessed ? dyn_cast<MDString>(accessed->getOperand(0)) : nullptr;
  if (!name)
    return true;
  if (name->getString() == "float")
    return type.isFloatTy();
  if (name->getString() == "double")
    return type.isDoubleTy();
  return type.isIntegerTy() ||
         !is_contained({"short", "int", "long", "long long"}, name->getString());
}

bool may_notice(const Instruction &later, const AtomicRMWInst &addition) {
  if (!later.mayReadOrWriteMemory() || called_builtin(later) || isa<FenceInst>(later) ||
      isAssumeLikeIntrinsic(&later) ||
      (is_blind_addition(later) && later.getType() == addition.getType()))
    return false;
  const std::optional<MemoryLocation> place = MemoryLocation::getOrNone(&later);
  if (!place)
    return true;
  // The closure is the only argument.
  return !is_local(place->Ptr) && !isa<AllocaInst, Argument>(getUnderlyingObject(place->Ptr)) &&
         may_have_type(later, *addition.getType());
}

/// Whether `holds` of anything that a work-item can reach after `start`.
bool any_after(const Instruction &start, function_ref<bool(const Instruction &)> holds) {
  SmallSetVector<const BasicBlock *, 16> blocks(from_range, successors(start.getParent()));
  for (unsigned index = 0; index < blocks.size(); ++index)
    blocks.insert_range(successors(blocks[index]));
  return std::any_of(std::next(start.getIterator()), start.getParent()->end(), holds) ||
         any_of(blocks, [&](const BasicBlock *block) { return any_of(*block, holds); });
}

bool can_wait(const AtomicRMWInst &addition, const DominatorTree &dominators) {
  const auto notices = [&](const Instruction &later) { return may_notice(later, addition); };
  // A work-item that has returned counts as being at whichever barrier the others come to next.
  const auto shows_to_others = [&](const Instruction &barrier) {
    const std::optional<Builtin> builtin = called_builtin(barrier);
    if (!builtin || class_of(*builtin) == BuiltinClass::query)
      return false;
    const bool is_behind_all =
        dominators.dominates(&barrier, &addition) &&
        !any_after(barrier, [&](const Instruction &later) { return &later == &barrier; });
    return !is_behind_all && any_after(barrier, notices);
  };
  return !any_after(addition, notices) &&
         none_of(instructions(*addition.getFunction()), shows_to_others);
}

} // namespace

void mark_deferrable(Function &kernel) {
  if (none_of(instructions(kernel), is_blind_addition) ||
      any_of(functions_reached(&kernel),
             [](Function *function) { return any_of(instructions(*function), may_synchronise); }))
    return;
  const DominatorTree dominators(kernel);
  for (Instruction &addition : make_filter_range(instructions(kernel), is_blind_addition))
    if (!is_local(addition.getOperand(0)) && can_wait(cast<AtomicRMWInst>(addition), dominators))
      setAtomicSyncScopeID(&addition, deferred_scope(addition));
}

bool is_deferrable(const Instruction &instruction) {
  return is_blind_addition(instruction) &&
         getAtomicSyncScopeID(&instruction) == deferred_scope(instruction);
}

} // namespace scythe::cpu
