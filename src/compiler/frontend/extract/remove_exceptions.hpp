#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Turns every `invoke` into a call, and each way to end the program (a throw, a failed assertion,
/// a trap, any undefined function that never returns) into `__scythe_raise` with a constant text.
void remove_exceptions(llvm::Module &module);

} // namespace scythe::frontend
