#include "compiler/common/fold_known_words.hpp"

#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace scythe {

void fold_known_words(Function &kernel) {
  const KernelInfo info = kernel_info(kernel);
  for (Instruction &instruction : make_early_inc_range(instructions(kernel))) {
    auto *load = dyn_cast<LoadInst>(&instruction);
    std::int64_t offset = 0;
    if (!load || !load->isSimple() || !load->getType()->isIntegerTy(64) ||
        GetPointerBaseWithConstantOffset(load->getPointerOperand(), offset,
                                         kernel.getDataLayout()) != kernel.getArg(0))
      continue;
    if (const auto word = info.known_words.find(offset); word != info.known_words.end()) {
      load->replaceAllUsesWith(ConstantInt::get(load->getType(), word->second));
      load->eraseFromParent();
    }
  }
}

} // namespace scythe
