#pragma once

#include <llvm/ADT/StringRef.h>

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::cpu {

/// Collects the deferrable additions of each finished runner in a cache on its stack, and makes
/// them when it returns. Threads then seldom contend for a counter or a histogram's bins.
void defer_additions(llvm::Module &module, llvm::StringRef library_directory);

} // namespace scythe::cpu
