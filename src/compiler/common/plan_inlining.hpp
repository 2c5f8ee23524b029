#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {

/// Marks for inlining every function that reaches a builtin, and every small one, but for those
/// that `limit_growth` has kept. The rest are left to the judgement of LLVM's inliner.
void plan_inlining(llvm::Module &module);

} // namespace scythe
