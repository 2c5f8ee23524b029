#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::spirv {

/// The upper half of an unsigned product of two i64.
inline constexpr char multiply_high_function[] = "__scythe_spirv_multiply_high";

/// Does the arithmetic of `i128` and wider carriers limb by limb. Such a value is then only moved,
/// or cast to and from a vector of i64.
void split_integers(llvm::Module &module);

} // namespace scythe::spirv
