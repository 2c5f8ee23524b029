#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {

/// Takes `restrict` off the parameters of every function that reaches a barrier, fence or atomic.
/// LLVM would keep such memory in registers across those, while other work-items write it.
void unrestrict(llvm::Module &module);

} // namespace scythe
