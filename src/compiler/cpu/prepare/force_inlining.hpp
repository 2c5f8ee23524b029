#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::cpu {

/// Marks every function `alwaysinline`, except those whose copies would swell the code too much.
/// Those have no position, so a function that uses its own or its group is never one.
void force_inlining(llvm::Module &module);

} // namespace scythe::cpu
