#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::nvptx {

/// Keeps library maths in the branches of loops, where there is much of it. LLVM would compute
/// ahead of a loop every call whose arguments stay the same, though few may be wanted.
void pin_optional_maths(llvm::Function &kernel);

} // namespace scythe::nvptx
