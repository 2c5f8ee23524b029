// Copies of the body of a `range` kernel that has one block, for work-items that a thread runs.
#pragma once

#include "compiler/nvptx/entry.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace scythe::nvptx {

/// A work-item's global id, by axis.
using Id = std::array<llvm::Value *, 3>;

/// For each work-item, what became of the body's instructions.
using Copies = std::vector<llvm::ValueToValueMapTy>;

/// Work-items that touch the same memory would be in a race, so any interleaving of them is right.
Copies run_in_lockstep(llvm::IRBuilderBase &builder, llvm::BasicBlock &body,
                       llvm::ArrayRef<Id> ids);

/// Computes one value of the body alone. It is not poison, even for an id that is out of range.
llvm::Value *evaluate_for(llvm::IRBuilderBase &builder, llvm::Value *value, const Id &id);

llvm::Value *is_in_range(llvm::IRBuilderBase &builder, const Entry &entry, const Id &id);

} // namespace scythe::nvptx
