#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::nvptx {

/// Turns root barriers into calls of the device library, and makes a kernel that has any tell the
/// library of each thread's start and end. Run it while group memory and raises are still builtins.
void lower_root_barriers(llvm::Function &kernel);

} // namespace scythe::nvptx
