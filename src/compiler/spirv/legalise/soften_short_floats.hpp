#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::spirv {

/// Computes with `half` and `bfloat` as `float`, and converts them in software, so that a device
/// only ever moves their bits.
void soften_short_floats(llvm::Module &module);

} // namespace scythe::spirv
