#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::nvptx {

/// Replaces the builtins of scythe/abi/texture_units.hpp with `tex`, `tld4`, `suld` and `sust`.
/// Returns whether there were any.
bool lower_images(llvm::Module &module);

} // namespace scythe::nvptx
