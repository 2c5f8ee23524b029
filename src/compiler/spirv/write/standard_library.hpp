#pragma once

#include <spirv/unified1/OpenCL.std.h>

#include <optional>

namespace llvm {
class CallInst;
} // namespace llvm

namespace scythe::spirv {

/// The instruction of the "OpenCL.std" set that does what `call` does, if any. Its operands are the
/// call's, less a trailing flag.
std::optional<OpenCLLIB::Entrypoints> standard_instruction(const llvm::CallInst &call);

} // namespace scythe::spirv
