#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe {

/// Removes what speaks of one work-item alone, and would be false of a vector or of a loop over
/// them: assumptions, lifetimes and the scopes of `restrict`.
void drop_assumptions(llvm::Function &kernel);

/// Removes those, and prefetches.
void drop_hints(llvm::Function &kernel);

} // namespace scythe
