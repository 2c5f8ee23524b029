#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::spirv {

/// Adds sub-group barriers where programs count on lanes in lockstep without saying so: at volatile
/// accesses, and in a kernel with sub-group operations, around a branch that singles out a lane.
void keep_lockstep(llvm::Function &kernel);

bool has_sub_group_operations(const llvm::Function &kernel);

} // namespace scythe::spirv
