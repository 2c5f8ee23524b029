#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::nvptx {

/// Turns each short `memcpy` and `memset` into the widest accesses that its alignment allows. An
/// assignment of a `vec` is such a copy, and LLVM would move at most eight bytes at a time.
void widen_copies(llvm::Module &module);

} // namespace scythe::nvptx
