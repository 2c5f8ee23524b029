#pragma once

namespace llvm {
class IRBuilderBase;
class Module;
class Value;
} // namespace llvm

namespace scythe::spirv {

/// Makes `message` the launch's error, unless it has one.
void record_error(llvm::IRBuilderBase &builder, llvm::Value *message);

/// Makes each `__scythe_raise` record its error and return, and each `printf` write to the log.
/// OpenCL's own `printf` takes only literals, and formats differently from driver to driver.
void lower_output(llvm::Module &module);

} // namespace scythe::spirv
