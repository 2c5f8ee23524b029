#pragma once

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace scythe::nvptx {

/// Hides from LLVM that an `int` is the low half of a global id. It would else do that number's
/// arithmetic in 64 bits under masks, where no neighbour's address is seen to be a constant away.
void hide_narrow_ids(llvm::Function &kernel);
/// Computes those in 32 bits, once the ids are lowered.
void compute_narrow_ids(llvm::Module &module);

/// Computes in 32 bits each other `int` that was made from a `size_t` id. LLVM leaves it in the top
/// half of a 64-bit value, which is free on a CPU and takes a GPU twice the instructions.
/// Moves a constant step back out of an index, so that it becomes part of the address.
void narrow_indices(llvm::Module &module);

} // namespace scythe::nvptx
