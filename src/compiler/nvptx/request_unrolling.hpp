#pragma once

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace scythe::nvptx {

/// Asks for the unrolling of each short loop that steps through a small private array, however long
/// its body: only an array with constant indices can live in registers. Forbids that of a loop
/// around another where neither's length is known, which would only take more registers.
void request_unrolling(llvm::Module &module);

/// Asks again for such loops as have only a bound on their trips, which optimising may have shown.
bool request_bounded_unrolling(llvm::Function &function);

} // namespace scythe::nvptx
