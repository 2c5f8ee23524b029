#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::cpu {

/// Finds where each group reads a block of an array in stripes, `a[start + k * size + id]` for a
/// few `k`, and puts `stripes_mark` on the load of the first.
void mark_stripes(llvm::Function &kernel);

} // namespace scythe::cpu
