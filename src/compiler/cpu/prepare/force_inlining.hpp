#pragma once

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace scythe::cpu {

/// Marks every function `alwaysinline`, except those whose copies would swell the code too much.
/// Those have no position, so a function that uses its own or its group is never one.
void force_inlining(llvm::Module &module);

/// Whether it is an entry for bindless images, of which that leaves a kernel only a few copies.
bool is_shared_sampler(const llvm::Function &function);

} // namespace scythe::cpu
