#include "compiler/cpu/analysis/group_uniformity.hpp"

#include "compiler/cpu/analysis/address.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// Any other memory may have been written by the vectors that ran before.
bool differs_by_itself(const Instruction &instruction) {
  return isa<AllocaInst>(instruction) ||
         (instruction.mayReadOrWriteMemory() && !reads_constant_input(instruction));
}

class Differences {
public:
  explicit Differences(Function &body) : post_dominators_(body) {
    for (const Input own : {Input::scratch, Input::sub_group, Input::lane_count})
      values_.insert(input(body, own));
    for (unsigned axis = 0; axis < 3; ++axis) {
      values_.insert(input(body, Input::local_x, axis));
      values_.insert(input(body, Input::global_x, axis));
    }
    for (const Instruction &instruction : instructions(body))
      if (differs_by_itself(instruction))
        values_.insert(&instruction);

    for (unsigned index = 0; index < values_.size(); ++index) {
      const Value *value = values_[index];
      values_.insert_range(value->users());
      if (isa<BranchInst, SwitchInst>(value))
        part_at(*cast<Instruction>(value)->getParent());
    }
  }

  bool contains(const Value &value) const { return values_.contains(&value); }
  bool parts_around_barrier() const { return parts_around_barrier_; }

private:
  /// Until the paths meet again, and where they do, each phi depends on the path.
  void part_at(const BasicBlock &fork) {
    const BasicBlock *meeting = post_dominators_.getNode(&fork)->getIDom()->getBlock();
    SmallSetVector<const BasicBlock *, 16> reached(from_range, successors(&fork));
    for (unsigned index = 0; index < reached.size() && !parts_around_barrier_; ++index) {
      const BasicBlock *block = reached[index];
      values_.insert_range(make_pointer_range(block->phis()));
      if (block == meeting)
        continue;
      parts_around_barrier_ = any_of(*block, is_group_barrier);
      reached.insert_range(successors(block));
    }
  }

  PostDominatorTree post_dominators_;
  SetVector<const Value *> values_;
  bool parts_around_barrier_ = false;
};

} // namespace

std::optional<InstructionSet> find_group_uniform_values(Function &body) {
  const Differences differences(body);
  if (differences.parts_around_barrier())
    return std::nullopt;
  InstructionSet uniform;
  for (const Instruction &instruction : instructions(body))
    if (!differences.contains(instruction))
      uniform.insert(&instruction);
  return uniform;
}

} // namespace scythe::cpu
