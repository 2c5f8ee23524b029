#pragma once

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace scythe::cpu {

/// Marks the atomic additions that nobody could tell from ones made when the thread has run out of
/// work: they are relaxed, their results are unused, nothing that their work-group does afterwards
/// can touch the same place, and the kernel never synchronises with other groups.
void mark_deferrable(llvm::Function &kernel);

bool is_deferrable(const llvm::Instruction &instruction);

} // namespace scythe::cpu
