#include "compiler/cpu/atomics/local.hpp"

#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

SyncScope::ID local_scope(const Function &function) {
  return function.getContext().getOrInsertSyncScopeID("scythe.local");
}

} // namespace

bool is_local(const Value *address) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(address, objects, nullptr, /*MaxLookup=*/0);
  return all_of(objects, [](const Value *object) {
    return called_builtin(*object) == Builtin::local_memory;
  });
}

void mark_local_atomics(Function &kernel) {
  for (Instruction &instruction : instructions(kernel))
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction) && is_local(instruction.getOperand(0)))
      setAtomicSyncScopeID(&instruction, local_scope(kernel));
}

bool is_local_atomic(const Instruction &instruction) {
  return getAtomicSyncScopeID(&instruction) == local_scope(*instruction.getFunction());
}

void relax_local_atomics(Function &body) {
  for (Instruction &instruction : make_early_inc_range(instructions(body))) {
    if (!is_local_atomic(instruction))
      continue;
    if (auto *update = dyn_cast<AtomicRMWInst>(&instruction))
      lowerAtomicRMWInst(update);
    else
      lowerAtomicCmpXchgInst(cast<AtomicCmpXchgInst>(&instruction));
  }
}

} // namespace scythe::cpu
