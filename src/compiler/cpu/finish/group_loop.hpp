// The loops that every runner is made of.
#pragma once

#include "compiler/cpu/body.hpp"
#include "compiler/cpu/finish/split_at_barriers.hpp"
#include "compiler/cpu/launch_context.hpp"
#include "compiler/kernel_ir/kernel.hpp"

namespace scythe::cpu {

namespace runner_parameter {
enum : unsigned { closure, context, first_group, last_group, local_memory, scratch };
} // namespace runner_parameter

struct FinishedBody {
  llvm::Function *function;
  Variant variant;
  SplitBody split;
};

/// Whether a launch is what `Layout::rows` assumes, leaving aside the length of its rows.
llvm::Value *is_plain_launch(llvm::IRBuilderBase &builder, LaunchContext launch,
                             unsigned dimensions);

/// Fills an empty `abi::CpuFunction`. Each loop sets the inputs that it counts, for `call` to pass.
class GroupLoop {
protected:
  using Inside = llvm::function_ref<void()>;

  GroupLoop(llvm::Function &runner, const KernelInfo &info, unsigned lane_axis = 0);

  void set(Input input, llvm::Value *value, unsigned axis = 0) {
    inputs_[index_of(input, axis)] = value;
  }
  llvm::Value *get(Input input, unsigned axis = 0) const { return inputs_[index_of(input, axis)]; }
  void call(const FinishedBody &body);

  llvm::Value *lesser(llvm::Value *a, llvm::Value *b);
  /// The global id of the current group's first work-item.
  llvm::Value *group_start(unsigned axis);

  /// Gives the part of each row that this call is to run, and then ends the runner.
  void
  for_each_row_of_groups(llvm::function_ref<void(llvm::Value *from, llvm::Value *to)> run_groups);
  void along_row(llvm::Value *from, llvm::Value *to, Inside run_group);
  void for_each_group(Inside run_group);

  /// Counts local and global ids along one axis of the current group.
  void for_each_position(unsigned axis, unsigned step, Inside inside);
  void for_each_position(unsigned axis, llvm::Value *first, llvm::Value *end, unsigned step,
                         Inside inside);
  void for_each_flat_vector(llvm::Value *first, llvm::Value *end, unsigned width,
                            Inside run_vector);

  llvm::Function &runner_;
  KernelInfo info_;
  llvm::IRBuilder<> builder_;
  LaunchContext launch_;
  std::array<llvm::Value *, 3> local_size_{};

private:
  llvm::Value *local_size(unsigned axis);

  llvm::SmallVector<llvm::Value *> inputs_;
};

} // namespace scythe::cpu
