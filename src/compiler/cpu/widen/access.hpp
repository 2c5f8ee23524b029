#pragma once

#include "compiler/cpu/widen/emitter.hpp"

namespace scythe::cpu {

/// An access to a record in each lane: one element, or the several of a short vector. Its value is
/// a vector, or an array with one for each field. Methods return what they load, or null for a
/// store.
class Access {
protected:
  Access(Emitter &out, llvm::Instruction &access);

  std::int64_t record_bytes() const { return size_ * fields_; }

  unsigned register_length() const { return out_.isa.lanes_per_register(out_.width, size_); }
  /// Cuts `vectors` into pieces of that length.
  Leaves registers_of(llvm::ArrayRef<llvm::Value *> vectors);

  llvm::Value *bundle(llvm::ArrayRef<llvm::Value *> fields);
  /// From the lanes' records, end to end in one vector.
  llvm::Value *from_records(llvm::Value *records);

  Leaves stored_fields() { return out_.leaves(store_->getValueOperand()); }
  /// End to end in one vector.
  llvm::Value *stored_records();

  llvm::Value *in_a_loop();

  /// Gives `wide` what is still true of it of the original's type tag.
  llvm::Instruction *tagged(llvm::Instruction *wide) const;

  Emitter &out_;
  llvm::IRBuilderBase &builder_;
  llvm::Instruction &access_;
  llvm::StoreInst *store_;
  llvm::Value *address_;
  llvm::Type *type_;
  std::int64_t size_;
  llvm::Align align_;
  unsigned fields_;
};

} // namespace scythe::cpu
