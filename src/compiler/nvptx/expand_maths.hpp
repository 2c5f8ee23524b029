#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::nvptx {

/// Turns each maths operation that PTX lacks into a call: of `__scythe_fast_NAME` where it may be
/// approximate and there is such a function, and otherwise of libm.
void expand_maths(llvm::Module &module);

} // namespace scythe::nvptx
