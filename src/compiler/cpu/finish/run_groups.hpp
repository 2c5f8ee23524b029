// Each of these fills an empty `abi::CpuFunction` with loops that call a body for every vector of
// every group.
#pragma once

#include "compiler/cpu/body.hpp"
#include "compiler/cpu/finish/split_at_barriers.hpp"
#include "compiler/cpu/launch_context.hpp"
#include "compiler/kernel_ir/kernel.hpp"

namespace scythe::cpu {

namespace runner_parameter {
enum : unsigned { closure, context, first_group, last_group, local_memory, scratch };
} // namespace runner_parameter

/// The attribute of a runner that has a loop for each phase.
inline constexpr llvm::StringLiteral phases_attribute = "scythe-phases";

struct FinishedBody {
  llvm::Function *function;
  Variant variant;
  SplitBody split;
};

/// Whether a launch is what `Layout::rows` assumes, leaving aside the length of its rows.
llvm::Value *is_plain_launch(llvm::IRBuilderBase &builder, LaunchContext launch,
                             unsigned dimensions);

/// Runs one group after another, from barrier to barrier.
void run_nd_range(llvm::Function &runner, const KernelInfo &info, const FinishedBody &body);

/// Runs each row across all neighbouring groups before the next, since the processor prefetches
/// long rows and not tiles.
void run_row_by_row(llvm::Function &runner, const KernelInfo &info, const FinishedBody &body);

/// `whole`, if there is one, takes the full vectors of each piece of a row, and `rest` the others.
/// Up to `band` rows, a power of two, take turns vector by vector.
void run_range(llvm::Function &runner, const KernelInfo &info, const FinishedBody *whole,
               const FinishedBody &rest, unsigned band);

} // namespace scythe::cpu
