// Emitting structured control flow at the end of a block that has no terminator yet.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace scythe::cpu {

llvm::BasicBlock *add_block(llvm::IRBuilderBase &builder, const llvm::Twine &name);

/// Returns the value of whichever arm ran, or null if the arms return null.
llvm::Value *emit_if(llvm::IRBuilderBase &builder, llvm::Value *condition,
                     llvm::function_ref<llvm::Value *()> usually,
                     llvm::function_ref<llvm::Value *()> otherwise);

void emit_when(llvm::IRBuilderBase &builder, llvm::Value *condition,
               llvm::function_ref<void()> then);

/// Runs `body` for `first`, then for each later step that is below `end`.
void emit_loop(llvm::IRBuilderBase &builder, llvm::Value *first, llvm::Value *end, unsigned step,
               llvm::function_ref<void(llvm::Value *index)> body);

} // namespace scythe::cpu
