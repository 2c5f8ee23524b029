#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::nvptx {

/// Turns each switch whose cases do only a little arithmetic into selects. Its lanes then stay
/// together, and the loads after it need not wait for it. LLVM does this only for two-way branches.
/// Returns whether there was one.
bool flatten_switches(llvm::Function &kernel);

} // namespace scythe::nvptx
