#include "compiler/cpu/prepare/drop_hints.hpp"

#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

void drop_scopes(Instruction &instruction) {
  instruction.setMetadata(LLVMContext::MD_noalias, nullptr);
  instruction.setMetadata(LLVMContext::MD_alias_scope, nullptr);
}

} // namespace

void drop_hints(Function &kernel) {
  for (Instruction &instruction : make_early_inc_range(instructions(kernel))) {
    drop_scopes(instruction);
    const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
    if (intrinsic && intrinsic->use_empty() &&
        (intrinsic->isAssumeLikeIntrinsic() || intrinsic->getIntrinsicID() == Intrinsic::prefetch))
      instruction.eraseFromParent();
  }
}

void keep_barriers_opaque(Function &kernel) {
  for (Instruction &instruction : instructions(kernel))
    if (called_builtin(instruction) || instruction.isAtomic())
      drop_scopes(instruction);
}

} // namespace scythe::cpu
