#pragma once

#include "compiler/nvptx/find_runs.hpp"
#include "compiler/nvptx/lockstep.hpp"

namespace scythe::nvptx {

/// Gives each thread of a 2D stencil neighbours in one row, so that they share loads, and load and
/// store as vectors. A block's threads only trade work-items, so the launch keeps its shape.
///
/// That needs long rows that are aligned alike. It leaves `builder` where other launches go on.
void run_along_rows(llvm::IRBuilderBase &builder, const Entry &entry, llvm::BasicBlock &body,
                    llvm::ArrayRef<Run> runs);

} // namespace scythe::nvptx
