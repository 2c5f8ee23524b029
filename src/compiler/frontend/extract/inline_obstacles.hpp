#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Inlines into each kernel the functions that lead to something no device can do, because there
/// it often vanishes: a function pointer proves constant, or a branch dead. It does the same
/// for root barriers.
void inline_obstacles(llvm::Module &module);

} // namespace scythe::frontend
