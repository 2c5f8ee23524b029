#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::nvptx {

/// Turns barriers and sub-group operations into warp instructions. Unless the kernel gives a member
/// mask, it is full where control flow is convergent, and elsewhere is the set of lanes that took
/// the same path.
void lower_collectives(llvm::Function &kernel);

} // namespace scythe::nvptx
