#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::nvptx {

/// Turns each `memcpy` and `memset` into the widest accesses that its alignment allows. LLVM would
/// move at most eight bytes at a time, as in assigning a `vec`, and a long stretch byte by byte.
void widen_copies(llvm::Module &module);

} // namespace scythe::nvptx
