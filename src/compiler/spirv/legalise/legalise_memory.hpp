#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::spirv {

/// Leaves only loads, stores and selections of scalars, copies that do not overlap, and address
/// arithmetic in bytes.
void legalise_memory(llvm::Module &module);

} // namespace scythe::spirv
