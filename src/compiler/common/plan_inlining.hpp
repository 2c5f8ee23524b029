#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {

/// Marks for inlining every function that reaches a builtin, so that only kernels call builtins,
/// and every small one. The rest are left to the judgement of LLVM's inliner.
void plan_inlining(llvm::Module &module);

} // namespace scythe
