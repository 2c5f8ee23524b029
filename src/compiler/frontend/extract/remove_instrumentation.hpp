#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Removes the calls that sanitisers, coverage and profiling insert, and turns those of
/// `_FORTIFY_SOURCE` back into plain ones.
void remove_instrumentation(llvm::Module &module);

} // namespace scythe::frontend
