#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::cpu {

/// Splits loads and stores of aggregates and short vectors, bit casts of short vectors, and small
/// or private `memcpy`s and `memset`s into operations on scalars, which can be widened.
void split_composites(llvm::Function &kernel);

} // namespace scythe::cpu
