#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::nvptx {

/// Computes in 32 bits each `int` that was made from a `size_t` id. LLVM leaves it in the top half
/// of a 64-bit value, which is free on a CPU and takes a GPU twice the instructions.
void narrow_indices(llvm::Module &module);

} // namespace scythe::nvptx
