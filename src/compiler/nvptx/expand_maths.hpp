#pragma once

namespace llvm {
class IntrinsicInst;
class Module;
} // namespace llvm

namespace scythe::nvptx {

/// Whether `expand_maths` makes it a call of the maths library.
bool is_library_maths(const llvm::IntrinsicInst &call);

/// Turns each maths operation that PTX lacks into a call: of `__scythe_fast_NAME` where it may be
/// approximate and there is such a function, and otherwise of libm.
void expand_maths(llvm::Module &module);

} // namespace scythe::nvptx
