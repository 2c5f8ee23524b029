#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::cpu {

/// Marks every function `alwaysinline`, except those whose copies would swell the code too much.
/// Those are called lane by lane, so a function that uses its position or its group is never one.
void force_inlining(llvm::Module &module);

} // namespace scythe::cpu
