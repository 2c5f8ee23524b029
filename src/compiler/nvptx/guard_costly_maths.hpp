#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::nvptx {

/// Turns a `select` back into a branch where only one side needs an exact division, a square root
/// or a library function. LLVM takes each for one instruction, and so computes it either way.
void guard_costly_maths(llvm::Function &kernel);

} // namespace scythe::nvptx
