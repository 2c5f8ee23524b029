#pragma once

namespace llvm {
class Function;
class Instruction;
class LoadInst;
} // namespace llvm

namespace scythe::nvptx {

/// Whether `restrict` says that `write` leaves alone what `load` reads.
bool is_restricted_from(const llvm::LoadInst &load, const llvm::Instruction &write);

/// Marks as invariant, for the read-only cache, each load from global memory that no write of the
/// kernel can touch: there is none, or `restrict` says so.
void mark_read_only(llvm::Function &kernel);

} // namespace scythe::nvptx
