#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::cpu {

/// Ends a loop at its first idle turn, if all later turns would be idle too. In a phase that is
/// only for `id < n`, as each of a tree reduction is, the vectors past `n` then cost nothing.
void skip_idle_vectors(llvm::Function &runner);

} // namespace scythe::cpu
