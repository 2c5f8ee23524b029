#pragma once

#include <scythe/abi/builtins.hpp>

#include <llvm/ADT/ArrayRef.h>

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {

/// Answers each `__scythe_has`, for a target that has `features` and no others.
void fold_features(llvm::Module &module, llvm::ArrayRef<abi::Feature> features);

} // namespace scythe
