#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Answers every call of `__scythe_is_lowered`.
void fold_is_lowered(llvm::Module &module, bool answer);

} // namespace scythe::frontend
