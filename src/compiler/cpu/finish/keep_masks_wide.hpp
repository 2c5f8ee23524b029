#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::cpu {

/// Without mask registers, a comparison gives a mask of 32-bit lanes and a blend takes one, yet
/// LLVM packs it into bytes between blocks. This carries masks as vectors of `i32` instead.
/// It must come last, because `instcombine` undoes it.
void keep_masks_wide(llvm::Function &function);

} // namespace scythe::cpu
