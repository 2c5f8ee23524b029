#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::nvptx {

/// Turns `printf` into the driver's `vprintf`, which takes its arguments packed in memory.
void lower_printf(llvm::Module &module);

} // namespace scythe::nvptx
