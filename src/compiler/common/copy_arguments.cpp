#include "compiler/common/copy_arguments.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe {
namespace {

void copy_in_callers(Argument &parameter) {
  Type *type = parameter.getParamByValType();
  const DataLayout &layout = parameter.getParent()->getDataLayout();
  const Align alignment = parameter.getParamAlign().value_or(layout.getABITypeAlign(type));
  const unsigned index = parameter.getArgNo();
  for (User *user : parameter.getParent()->users()) {
    auto &call = *cast<CallInst>(user);
    BasicBlock &start = call.getFunction()->getEntryBlock();
    AllocaInst *copy = IRBuilder<>(&start, start.begin()).CreateAlloca(type);
    copy->setAlignment(alignment);
    IRBuilder<>(&call).CreateMemCpy(copy, alignment, call.getArgOperand(index), alignment,
                                    layout.getTypeAllocSize(type));
    call.setArgOperand(index, copy);
    call.removeParamAttr(index, Attribute::ByVal);
  }
  parameter.removeAttr(Attribute::ByVal);
}

} // namespace

void copy_arguments(Module &module) {
  for (Function &function : module)
    for (Argument &parameter : function.args())
      if (parameter.hasByValAttr() && function.hasLocalLinkage())
        copy_in_callers(parameter);
}

} // namespace scythe
