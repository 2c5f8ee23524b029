#pragma once

#include "compiler/cpu/widen/access.hpp"

namespace scythe::cpu {

/// An access whose lanes lie close together, so that whole registers and shuffles cover them. A
/// `spacing` is the number of elements from one lane to the next.
class SpanAccess : protected Access {
protected:
  SpanAccess(Emitter &out, llvm::Instruction &access, llvm::Value *first)
      : Access(out, access), first_(first) {}

  llvm::Value *forwards(unsigned spacing, llvm::Value *lane_mask);
  llvm::Value *backwards(llvm::Value *lane_mask);

  llvm::Value *load(llvm::Value *start, llvm::Value *mask);
  llvm::Value *store(llvm::Value *vector, llvm::Value *start, llvm::Value *mask);

  llvm::Value *stored() { return stored_fields().front(); }
  llvm::Value *element(std::int64_t index);
  llvm::Value *full_mask(unsigned count) const;

  /// Lane 0's address.
  llvm::Value *first_;

private:
  llvm::Value *register_mask(unsigned start, unsigned spacing, llvm::Value *lane_mask);
  llvm::Value *load_spaced(unsigned spacing, llvm::Value *lane_mask);
  Leaves spaced_registers(unsigned spacing);
  llvm::Value *store_spaced(unsigned spacing, llvm::Value *lane_mask);
};

} // namespace scythe::cpu
