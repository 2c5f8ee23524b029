#pragma once

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace scythe {

/// Splits loads and stores of aggregates and short vectors, bit casts of short vectors, and small
/// or private `memcpy`s and `memset`s into operations on scalars.
void split_composites(llvm::Function &kernel);

/// Does so for one instruction, if it is of those kinds.
void split_composite(llvm::Instruction &instruction);

bool is_masked_access(const llvm::Instruction &instruction);

} // namespace scythe
