#pragma once

#include "compiler/kernel_ir/builtins.hpp"

namespace scythe {

/// Whether only a kernel itself can call it, because it uses a work-item's position or group.
bool needs_kernel(Builtin builtin);

/// Whether it is both `cold` and `noinline`.
bool is_rare(const llvm::Function &function);

/// Lowerings inline all that they can, which makes a renderer's kernels grow exponentially. Of the
/// functions that only such kernels reach, this keeps the large ones out of line, so that code and
/// compile time stay in proportion to the source. None that needs the kernel is kept.
/// Rare functions, and those that the lowering says it shares, add nothing to a kernel's size.
void limit_growth(llvm::Module &module,
                  llvm::function_ref<bool(const llvm::Function &)> is_shared = nullptr);

/// Whether `limit_growth` kept it.
bool stays_out_of_line(const llvm::Function &function);

} // namespace scythe
