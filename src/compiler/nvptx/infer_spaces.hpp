#pragma once

#include "compiler/common/lowering.hpp"

namespace scythe::nvptx {

/// Gives accesses the address space of what they reach, unless that is a private variable.
/// `instcombine` may yet replace one with the constant memory that it was copied from, and a cast
/// to the private space would then apply to that.
void infer_spaces_but_private(llvm::Module &module, const Steps &steps);

/// It must follow the last `instcombine`.
void infer_all_spaces(llvm::Module &module, const Steps &steps);

} // namespace scythe::nvptx
