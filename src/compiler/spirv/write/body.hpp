#pragma once

#include "compiler/spirv/write/assembler.hpp"
#include "compiler/spirv/write/spaces.hpp"

#include <llvm/ADT/MapVector.h>

namespace scythe::spirv {

/// The ids of the functions that a module has, in the order in which they were first named.
using Callees = llvm::MapVector<const llvm::Function *, spv::Id>;

/// One function's SPIR-V as it is being written, and the ids of its values.
class Body {
public:
  Body(Assembler &module, Callees &callees, Words &code, const llvm::Function &function,
       bool is_entry)
      : module(module), spaces(function, is_entry), callees_(callees), code_(code) {}

  /// Of a value or a block, which may come later.
  spv::Id id(const llvm::Value *value);
  spv::Id id(const llvm::Function &callee);
  spv::Id type_of(const llvm::Value *value);
  /// A pointer in `space`, which is its own or the generic one. Any other value as it is.
  spv::Id operand(const llvm::Value *value, spv::StorageClass space = spv::StorageClassGeneric);
  bool needs_cast(const llvm::Value *value, spv::StorageClass space) const;
  /// `pointer` in `space`, pointing to a `pointee`.
  spv::Id address(const llvm::Value *pointer, spv::Id pointee, spv::StorageClass space);
  spv::Id address(const llvm::Value *pointer, spv::Id pointee) {
    return address(pointer, pointee, spaces.of(pointer));
  }

  void emit(spv::Op opcode, Operands operands) { append(code_, opcode, operands); }
  /// Returns the result's id, which is new unless `result` gives it.
  spv::Id compute(spv::Op opcode, spv::Id type, Operands operands, spv::Id result = 0);
  void define(const llvm::Value &value, spv::Op opcode, Operands operands) {
    compute(opcode, type_of(&value), operands, id(&value));
  }

  /// Whether `value` is the same to SPIR-V as its operand, so that it needs no instruction.
  bool is_alias(const llvm::Value &value);

  Assembler &module;
  const Spaces spaces;

private:
  Callees &callees_;
  Words &code_;
  llvm::DenseMap<const llvm::Value *, spv::Id> ids_;
};

} // namespace scythe::spirv
