#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace scythe {

/// Calls a function that a later step will define, or the driver.
inline llvm::CallInst *call_library(llvm::IRBuilderBase &builder, const llvm::Twine &name,
                                    llvm::Type *result, llvm::ArrayRef<llvm::Value *> arguments) {
  llvm::SmallVector<llvm::Type *> parameters;
  for (const llvm::Value *argument : arguments)
    parameters.push_back(argument->getType());
  llvm::Module &module = *builder.GetInsertBlock()->getModule();
  return builder.CreateCall(
      module.getOrInsertFunction(name.str(), llvm::FunctionType::get(result, parameters, false)),
      arguments);
}

} // namespace scythe
