#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::spirv {

/// Expresses the floating-point operations that OpenCL lacks by those that it has, and fuses the
/// multiplications and additions that may be. The driver is told to fuse no others.
void expand_maths(llvm::Module &module);

} // namespace scythe::spirv
