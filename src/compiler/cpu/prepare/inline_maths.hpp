#pragma once

#include <llvm/ADT/StringRef.h>

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::cpu {

/// Replaces the kernels' calls of `exp`, `log`, `sin` and their kin with the device library's
/// code, except in a kernel that has so many that it would swell. libmvec takes what is left.
void inline_maths(llvm::Module &module, llvm::StringRef library_directory);

} // namespace scythe::cpu
