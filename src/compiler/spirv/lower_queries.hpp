#pragma once

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/spirv/entry.hpp"

#include <llvm/IR/IRBuilder.h>

namespace scythe::spirv {

llvm::Value *ask(llvm::IRBuilderBase &builder, Builtin query, unsigned axis);

/// `answer` takes a builder and the call's axis, if it has one.
void replace_query(llvm::Function &kernel, Builtin query,
                   llvm::function_ref<llvm::Value *(llvm::IRBuilder<> &, unsigned)> answer);

// These return an i32.
llvm::Value *local_linear_id(llvm::IRBuilderBase &builder, const KernelInfo &info);
llvm::Value *work_group_size(llvm::IRBuilderBase &builder, const KernelInfo &info);

/// Leaves only the position queries that SPIR-V has a built-in variable for, which from then on
/// speak of the launch as the driver sees it. A `range` kernel's surplus work-items return at once.
void lower_queries(Entry &entry);

} // namespace scythe::spirv
