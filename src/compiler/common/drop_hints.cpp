#include "compiler/common/drop_hints.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace scythe {

void drop_assumptions(Function &kernel) {
  for (Instruction &instruction : make_early_inc_range(instructions(kernel))) {
    instruction.setMetadata(LLVMContext::MD_noalias, nullptr);
    instruction.setMetadata(LLVMContext::MD_alias_scope, nullptr);
    const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
    if (intrinsic && intrinsic->use_empty() && intrinsic->isAssumeLikeIntrinsic())
      instruction.eraseFromParent();
  }
}

void drop_hints(Function &kernel) {
  drop_assumptions(kernel);
  for (Instruction &instruction : make_early_inc_range(instructions(kernel)))
    if (const auto *call = dyn_cast<CallInst>(&instruction);
        call && call->getIntrinsicID() == Intrinsic::prefetch)
      instruction.eraseFromParent();
}

} // namespace scythe
