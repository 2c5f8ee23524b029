#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::spirv {

/// Expresses by plain instructions the integer intrinsics that OpenCL lacks, at any width, and the
/// divisions and floating-point conversions of integers wider than 64 bits.
void expand_integers(llvm::Module &module);

} // namespace scythe::spirv
