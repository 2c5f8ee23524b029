#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe {

/// Gives every position query in `function` a constant axis, selecting among three where it was a
/// variable, and folds the queries whose answers the kernel's own `KernelInfo` settles.
void fix_axes(llvm::Function &function);

} // namespace scythe
