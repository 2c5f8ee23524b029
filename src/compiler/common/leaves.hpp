// A composite is a struct, an array or a short vector. Its leaves are the scalars in it, in order.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace scythe {

using Leaves = llvm::SmallVector<llvm::Value *, 1>;

struct Leaf {
  llvm::Type *type;
  std::uint64_t offset;
};

inline bool is_composite(const llvm::Type *type) {
  return type->isAggregateType() || type->isVectorTy();
}

inline bool has_composites(const llvm::Instruction &instruction) {
  return is_composite(instruction.getType()) ||
         any_of(instruction.operands(),
                [](const llvm::Use &use) { return is_composite(use->getType()); });
}

/// A scalar is its own leaf, and `void` has none.
llvm::SmallVector<Leaf, 1> leaves_of(llvm::Type *type, const llvm::DataLayout &layout);

/// How many leaves come before the member of `type` that `path` leads to.
unsigned leaves_before(llvm::Type *type, llvm::ArrayRef<unsigned> path,
                       const llvm::DataLayout &layout);

Leaves split_leaves(llvm::IRBuilderBase &builder, llvm::Value *value);
llvm::Value *join_leaves(llvm::IRBuilderBase &builder, llvm::Type *type,
                         llvm::ArrayRef<llvm::Value *> leaves);

} // namespace scythe
