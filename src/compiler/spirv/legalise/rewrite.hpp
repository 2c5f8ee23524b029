// What the legalising steps share.
#pragma once

#include <llvm/Analysis/InstSimplifyFolder.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace scythe::spirv {

/// It simplifies as it builds, so that general expansions cost little for constant operands.
using Builder = llvm::IRBuilder<llvm::InstSimplifyFolder>;

/// Replaces each instruction that is there at the start with what `rewrite` builds before it,
/// unless that is null.
inline void
rewrite_each(llvm::Module &module,
             llvm::function_ref<llvm::Value *(Builder &, llvm::Instruction &)> rewrite) {
  Builder builder(module.getContext(), llvm::InstSimplifyFolder(module.getDataLayout()));
  for (llvm::Function &function : module)
    for (llvm::Instruction *old : to_vector(make_pointer_range(instructions(function)))) {
      builder.SetInsertPoint(old);
      if (llvm::Value *replacement = rewrite(builder, *old)) {
        if (!old->use_empty())
          old->replaceAllUsesWith(replacement);
        old->eraseFromParent();
      }
    }
}

/// The width of what holds an integer of `bits` bits, with zeros above it: 8, 16, 32, or some limbs
/// of 64.
constexpr unsigned carrier_bits(unsigned bits) {
  return bits > 32 ? (bits + 63) / 64 * 64 : bits > 16 ? 32 : bits > 8 ? 16 : 8;
}

/// Whether SPIR-V has arithmetic for it.
inline bool is_plain_integer(const llvm::Type *type) {
  return type->isIntegerTy() && type->getIntegerBitWidth() <= 64 &&
         type->isIntegerTy(carrier_bits(type->getIntegerBitWidth()));
}

} // namespace scythe::spirv
