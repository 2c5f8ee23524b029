#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace llvm {
class CallInst;
} // namespace llvm

namespace scythe::cpu {

/// Inlines calls of functions that `src/devicelib/cpu` defines. All are in one module.
void inline_from_library(llvm::ArrayRef<llvm::CallInst *> calls, llvm::StringRef library_directory);

} // namespace scythe::cpu
