#pragma once

#include "compiler/spirv/entry.hpp"

namespace scythe::spirv {

// These return an i32.
llvm::Value *local_linear_id(llvm::IRBuilderBase &builder, const KernelInfo &info);
llvm::Value *work_group_size(llvm::IRBuilderBase &builder, const KernelInfo &info);

/// Leaves only the position queries that SPIR-V has a built-in variable for, which from then on
/// speak of the launch as the driver sees it. A `range` kernel's surplus work-items return at once.
void lower_queries(Entry &entry);

} // namespace scythe::spirv
