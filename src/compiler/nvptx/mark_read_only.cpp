#include "compiler/nvptx/mark_read_only.hpp"

#include "compiler/nvptx/target.hpp"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/ScopedNoAliasAA.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

bool may_be_global(const Value *address) {
  const unsigned space = address->getType()->getPointerAddressSpace();
  return space == generic_space || space == global_space;
}

/// Barriers claim to write everything, but only make the kernel's own writes visible.
bool is_barrier(const IntrinsicInst &call) {
  return is_contained({Intrinsic::nvvm_barrier_cta_sync_aligned_all,
                       Intrinsic::nvvm_barrier_cta_sync_all, Intrinsic::nvvm_bar_warp_sync},
                      call.getIntrinsicID());
}

/// Acquiring counts as a write: it may reveal those of the host, or of another kernel.
bool may_change_global_memory(const Instruction &instruction) {
  if (const auto *store = dyn_cast<StoreInst>(&instruction))
    return may_be_global(store->getPointerOperand());
  if (const auto *update = dyn_cast<AtomicRMWInst>(&instruction))
    return may_be_global(update->getPointerOperand()) || isAcquireOrStronger(update->getOrdering());
  if (const auto *transfer = dyn_cast<MemIntrinsic>(&instruction))
    return may_be_global(transfer->getRawDest());
  if (const auto *call = dyn_cast<IntrinsicInst>(&instruction))
    if (is_barrier(*call) || call->isLifetimeStartOrEnd() || call->onlyAccessesInaccessibleMemory())
      return false;
  return instruction.mayWriteToMemory();
}

/// Such a promise holds for one turn of the loop, and the cache would outlive it.
bool restricts_within_a_cycle(Function &kernel) {
  for (auto blocks = scc_begin(&kernel); !blocks.isAtEnd(); ++blocks)
    if (blocks.hasCycle() && any_of(*blocks, [](const BasicBlock *block) {
          return any_of(*block, IsaPred<NoAliasScopeDeclInst>);
        }))
      return true;
  return false;
}

} // namespace

bool is_restricted_from(const LoadInst &load, const Instruction &write) {
  const auto *update = dyn_cast<AtomicRMWInst>(&write);
  if (update ? isAcquireOrStronger(update->getOrdering()) : write.isAtomic())
    return false;
  const auto excludes = [](const Instruction &a, const Instruction &b) {
    return !ScopedNoAliasAAResult::mayAliasInScopes(a.getAAMetadata().Scope,
                                                    b.getAAMetadata().NoAlias);
  };
  return excludes(load, write) || excludes(write, load);
}

void mark_read_only(Function &kernel) {
  if (restricts_within_a_cycle(kernel))
    return;
  SmallVector<const Instruction *> writes;
  for (const Instruction &instruction : instructions(kernel))
    if (may_change_global_memory(instruction))
      writes.push_back(&instruction);
  for (Instruction &instruction : instructions(kernel))
    if (is_plain_global_load(instruction) && all_of(writes, [&](const Instruction *write) {
          return is_restricted_from(cast<LoadInst>(instruction), *write);
        }))
      instruction.setMetadata(LLVMContext::MD_invariant_load, MDNode::get(kernel.getContext(), {}));
}

} // namespace scythe::nvptx
