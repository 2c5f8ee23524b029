#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::cpu {

/// Makes valid debug information of the locations that instructions kept while functions were
/// copied and widened: each function gets a subprogram of its own, into which they seem inlined.
void attach_lines(llvm::Module &module);

} // namespace scythe::cpu
