#pragma once

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Frees libm's functions from `errno`: each becomes an intrinsic, or else a pure declaration.
void map_maths(llvm::Module &module);

/// Whether `function` is one of libm's that every lowering provides.
bool is_maths(const llvm::Function &function);

} // namespace scythe::frontend
