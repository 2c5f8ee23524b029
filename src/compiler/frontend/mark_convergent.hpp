#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Marks the group builtins, and every function that leads to one, `convergent`.
void mark_convergent(llvm::Module &module);

} // namespace scythe::frontend
