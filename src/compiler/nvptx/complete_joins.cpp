#include "compiler/nvptx/complete_joins.hpp"

#include "compiler/common/convergence.hpp"
#include "compiler/common/locks.hpp"
#include "compiler/kernel_ir/run_passes.hpp"
#include "compiler/nvptx/member_masks.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Transforms/Utils/ControlFlowUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// Each takes a new analysis of the whole kernel.
constexpr unsigned max_joins = 64;

using Blocks = SmallSetVector<BasicBlock *, 16>;

bool may_wait_for_others(const BasicBlock *block) {
  return any_of(*block,
                [](const Instruction &step) { return is_meeting(step) && !follows_path(step); });
}

SmallVector<BasicBlock *> find_partial_joins(Function &kernel) {
  SmallVector<BasicBlock *> meetings;
  for (BasicBlock &block : kernel)
    if (any_of(block, follows_path))
      meetings.push_back(&block);
  return meetings.empty() ? meetings : MemberMasks(kernel).partial_joins(meetings);
}

/// The last block of its own loop that all lanes pass before `join`, and then those in between.
Blocks ways_to(BasicBlock &join) {
  const DominatorTree dominators(*join.getParent());
  const LoopInfo loops(dominators);
  const DomTreeNode *fork = dominators.getNode(&join)->getIDom();
  while (fork && loops.getLoopFor(fork->getBlock()) != loops.getLoopFor(&join))
    fork = fork->getIDom();
  Blocks ways;
  ways.insert(fork->getBlock());
  ways.insert_range(predecessors(&join));
  for (unsigned index = 1; index < ways.size(); ++index)
    ways.insert_range(predecessors(ways[index]));
  return ways;
}

/// Leads every edge that leaves `ways` through one block.
void add_hub(const Blocks &ways) {
  // A value that only some of the ways make no longer dominates its later uses.
  const auto is_later = [&](User *user) {
    BasicBlock *block = cast<Instruction>(user)->getParent();
    return block == ways.front() || !ways.contains(block);
  };
  SmallVector<Instruction *> results;
  for (BasicBlock *block : drop_begin(ways))
    for (Instruction &result : *block)
      if (any_of(result.users(), is_later))
        results.push_back(&result);
  SmallVector<AllocaInst *> variables;
  for (Instruction *result : results)
    variables.push_back(DemoteRegToStack(*result));

  ControlFlowHub hub;
  for (BasicBlock *block : ways) {
    const Instruction &branch = *block->getTerminator();
    const auto exit_by = [&](unsigned edge) {
      return edge < branch.getNumSuccessors() && !ways.contains(branch.getSuccessor(edge))
                 ? branch.getSuccessor(edge)
                 : nullptr;
    };
    if (exit_by(0) || exit_by(1))
      hub.addBranch(block, exit_by(0), exit_by(1));
  }
  SmallVector<BasicBlock *> guards;
  hub.finalize(nullptr, guards, "hub");
  DominatorTree dominators(*ways.front()->getParent());
  PromoteMemToReg(variables, dominators);
}

bool complete_one(Function &kernel) {
  for (BasicBlock *join : find_partial_joins(kernel)) {
    const Blocks ways = ways_to(*join);
    // The lanes have not yet parted in the first.
    if (none_of(drop_begin(ways), may_wait_for_others)) {
      add_hub(ways);
      return true;
    }
  }
  return false;
}

} // namespace

void complete_joins(Function &kernel) {
  if (find_partial_joins(kernel).empty() || find_spin(kernel).access)
    return;
  run_passes(kernel, "lower-switch,unreachableblockelim,fix-irreducible,loop-simplify");
  for (unsigned count = 0; count < max_joins && complete_one(kernel); ++count)
    run_passes(kernel, "loop-simplify");
}

} // namespace scythe::nvptx
