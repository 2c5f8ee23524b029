#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {

/// Makes callers copy each `byval` argument themselves, and pass its address. LLVM's NVPTX back end
/// aborts on such a parameter of a device function when private pointers have 32 bits.
void copy_arguments(llvm::Module &module);

} // namespace scythe
