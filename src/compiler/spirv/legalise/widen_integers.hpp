#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::spirv {

/// Does the arithmetic of odd widths, such as `i1` and `i24`, in their carriers, and loads and
/// stores them and wide integers in plain pieces. An odd value is then only moved, extended to its
/// carrier with zeros, or truncated from a carrier that has zeros above it.
void widen_integers(llvm::Module &module);

} // namespace scythe::spirv
