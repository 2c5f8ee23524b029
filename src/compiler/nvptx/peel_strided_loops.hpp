#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::nvptx {

/// Runs the first trip of each loop with an unknown stride ahead of it. To unroll such a loop takes
/// a division, and many that stride by the size of a group or a grid have no second trip.
void peel_strided_loops(llvm::Function &kernel);

} // namespace scythe::nvptx
