#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::spirv {

/// Leaves atomic operations only on integers of 32 and 64 bits, and only those that OpenCL has
/// without extensions. The others become loops of compare-and-exchange.
void legalise_atomics(llvm::Module &module);

} // namespace scythe::spirv
