#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::nvptx {

/// Marks for inlining each function that no kernel calls from two places, and says if there is one.
/// Each kernel's PTX has its own copy of it anyway, and out of line its pointers are generic.
bool inline_single_calls(llvm::Module &module);

} // namespace scythe::nvptx
