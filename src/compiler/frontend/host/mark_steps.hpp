#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Makes each host function that reaches a barrier or a sub-group operation record where it is in
/// its loops and calls, so that the reference path can let diverged lanes meet as they would in
/// lockstep, and can name a meeting that some miss. The records are side effects made before
/// optimisation, so no later reshaping of the code upsets them.
void mark_steps(llvm::Module &host);

} // namespace scythe::frontend
