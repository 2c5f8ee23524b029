#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::nvptx {

/// Spells out as PTX each read-modify-write that is ordered or of system scope, since LLVM would
/// drop both qualifiers. Run it last: it fixes the address space, and hides the operation.
void qualify_atomics(llvm::Module &module);

} // namespace scythe::nvptx
