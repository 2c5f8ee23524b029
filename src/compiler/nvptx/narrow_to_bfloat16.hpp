#pragma once

#include <llvm/IR/IRBuilder.h>

namespace scythe::nvptx {

/// The bits of the nearest `bfloat16`, by an instruction of sm_80.
llvm::Value *narrow_to_bfloat16(llvm::IRBuilder<> &builder, llvm::Value *value);

/// For older GPUs, replaces that instruction with integer arithmetic.
void emulate_bfloat16_narrowing(llvm::Module &module);

} // namespace scythe::nvptx
