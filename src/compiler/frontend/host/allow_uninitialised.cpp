#include "compiler/frontend/host/allow_uninitialised.hpp"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace scythe::frontend {

void allow_uninitialised(const FunctionSet &functions) {
  for (Function *function : functions) {
    for (Argument &parameter : function->args())
      parameter.removeAttr(Attribute::NoUndef);
    if (!function->isDeclaration())
      function->removeRetAttr(Attribute::NoUndef);

    for (Instruction &instruction : instructions(*function)) {
      instruction.setMetadata(LLVMContext::MD_noundef, nullptr);
      if (auto *call = dyn_cast<CallBase>(&instruction)) {
        call->removeRetAttr(Attribute::NoUndef);
        for (unsigned index = 0; index < call->arg_size(); ++index)
          call->removeParamAttr(index, Attribute::NoUndef);
      }
    }
  }
}

} // namespace scythe::frontend
