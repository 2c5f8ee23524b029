#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::nvptx {

/// Has a loop compare its counter after the step rather than before, so that one register holds it.
/// LLVM does so only if the loop has no other condition, and `ptxas` then makes a copy on each
/// trip.
void test_after_step(llvm::Function &kernel);

} // namespace scythe::nvptx
