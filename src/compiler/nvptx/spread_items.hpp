#pragma once

#include "compiler/common/lowering.hpp"

namespace scythe::nvptx {

/// Has the marks of scythe/abi/hierarchical.hpp outlast inlining, and end up in their kernels. Run
/// it once inlining is planned.
void keep_hierarchical_marks(llvm::Module &module);

/// Gives each work-item of a hierarchical kernel a thread. All threads run the code at work-group
/// scope, but only the leader its writes. A kernel that does not allow this stays the leader's.
/// Run it straight after inlining, before anything speculates a store.
void spread_items(llvm::Function &kernel, const Steps &steps);

} // namespace scythe::nvptx
