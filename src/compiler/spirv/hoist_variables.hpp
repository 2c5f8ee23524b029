#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::spirv {

/// Moves every `alloca` to the start of its function, where SPIR-V wants it, and where it stays
/// when a later step splits the first block.
void hoist_variables(llvm::Module &module);

} // namespace scythe::spirv
