#pragma once

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Expands the builtins that plain IR can express: conversions of `half`, and approximate maths.
void expand_builtins(llvm::Module &module);

bool is_expanded_builtin(const llvm::Function &function);

} // namespace scythe::frontend
