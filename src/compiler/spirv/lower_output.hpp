#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::spirv {

/// Makes each `__scythe_raise` record its error and return, and each `printf` write to the log.
/// OpenCL's own `printf` takes only literals, and formats differently from driver to driver.
void lower_output(llvm::Module &module);

} // namespace scythe::spirv
