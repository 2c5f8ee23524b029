#pragma once

#include "compiler/nvptx/entry.hpp"

namespace scythe::nvptx {

/// Answers the query builtins from special registers and parameters, and lays out local memory.
/// The global id of a `range` kernel is left for `shape_range`.
void lower_queries(Entry &entry);

/// Reads one axis of "tid", "ntid", "ctaid" or "nctaid", as an i64 whose small range LLVM knows.
llvm::Value *read_register(llvm::IRBuilderBase &builder, llvm::StringRef name, unsigned axis);

} // namespace scythe::nvptx
