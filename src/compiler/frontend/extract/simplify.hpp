#pragma once

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Promotes variables to registers, folds constants and removes dead code, and no more: how to
/// optimise is each lowering's choice.
void simplify(llvm::Module &module);

/// Works harder on one function, to find what its pointers and conditions hold.
void propagate_values(llvm::Function &function);

/// Removes what no kernel reaches.
void remove_unused(llvm::Module &module);

} // namespace scythe::frontend
