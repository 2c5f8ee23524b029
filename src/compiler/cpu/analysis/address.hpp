// What an address is made of, where it differs between lanes in no regular way.
#pragma once

#include "compiler/cpu/analysis/shapes.hpp"

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/MapVector.h>

namespace scythe::cpu {

/// `base`, plus `constant` bytes, plus each index times its scale.
struct Address {
  /// Uniform, unless the address comes from memory or from a choice between pointers.
  llvm::Value *base;
  llvm::APInt constant = llvm::APInt(64, 0);
  llvm::SmallMapVector<llvm::Value *, llvm::APInt, 4> scales = {};
};

Address address_of(const Shapes &shapes, const llvm::Instruction &access);

/// Whether `object` is the local memory of `body`, or a private variable: small, and in the cache.
bool is_group_memory(const llvm::Value &object, const llvm::Function &body);

/// Whether `instruction` loads from the closure or the launch's context.
bool reads_constant_input(const llvm::Instruction &instruction);

/// Whether the stride of `address` rests on the guess that `id / n` is the same in all lanes.
bool comes_from_split_id(const Shapes &shapes, const llvm::Value *address);

/// Whether an access is worth testing for adjacent lanes before gathering: its address comes from
/// ids by masks and choices, as in a butterfly or at a border, and not from data, and it can move
/// by as little as one element.
bool may_be_adjacent(const Shapes &shapes, const llvm::Instruction &access);

} // namespace scythe::cpu
