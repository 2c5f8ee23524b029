#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::nvptx {

/// Undoes the inliner's claim that a barrier, fence or atomic leaves `restrict` memory alone. Other
/// work-items write it through their own copy of the pointer. Run it straight after inlining.
void unrestrict_barriers(llvm::Module &module);

} // namespace scythe::nvptx
