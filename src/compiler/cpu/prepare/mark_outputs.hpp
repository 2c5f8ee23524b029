#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::cpu {

/// Gives `output_mark` to the stores that are worth streaming when a launch is large: those outside
/// loops, through a captured pointer that nothing else uses. A kernel that synchronises has none,
/// because other threads see streamed stores out of order.
void mark_outputs(llvm::Function &body);

} // namespace scythe::cpu
