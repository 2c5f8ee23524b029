#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe {

/// Replaces the loads of `KernelInfo::known_words` with their values. Run it after inlining.
void fold_known_words(llvm::Function &kernel);

} // namespace scythe
