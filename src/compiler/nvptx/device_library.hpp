#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace scythe::nvptx {

/// The device library asks this, and `emit_ptx` answers it for each architecture.
inline constexpr llvm::StringLiteral has_redux_function = "__scythe_has_redux";

inline constexpr llvm::StringLiteral tile_product_prefix = "__scythe_tile_product_";

/// Whether `emit_ptx` gives this declaration its meaning.
inline bool depends_on_architecture(const llvm::Value &value) {
  return value.getName() == has_redux_function || value.getName().starts_with(tile_product_prefix);
}

/// Calls a function that `link_libraries` will define, or the driver.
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

} // namespace scythe::nvptx
