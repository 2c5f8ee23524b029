#include "compiler/common/convergence.hpp"

#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

#include <map>

using namespace llvm;

namespace scythe {
namespace {

/// Whether lanes that are together get one result, whatever their operands.
bool is_always_uniform(const Instruction &instruction) {
  const std::optional<Builtin> builtin = called_builtin(instruction);
  return builtin == Builtin::ballot || builtin == Builtin::reduce;
}

void append_in_post_order(BasicBlock *block, const LoopInfo &loops, DenseSet<BasicBlock *> &seen,
                          SmallVectorImpl<BasicBlock *> &order) {
  if (!seen.insert(block).second)
    return;
  SmallVector<BasicBlock *> next;
  if (loops.isLoopHeader(block))
    loops.getLoopFor(block)->getExitBlocks(next);
  append_range(next, successors(block));
  for (BasicBlock *later : next)
    append_in_post_order(later, loops, seen, order);
  order.push_back(block);
}

class Analysis {
public:
  explicit Analysis(Function &kernel) : dominators_(kernel), loops_(dominators_) {
    for (const Instruction &instruction : instructions(kernel)) {
      if (is_meeting(instruction))
        before_meeting_.insert(instruction.getParent());
      if (is_source_of_variation(instruction))
        varying_.insert(&instruction);
    }
    for (std::size_t next = 0; next < before_meeting_.size(); ++next)
      before_meeting_.insert_range(predecessors(before_meeting_[next]));
    unsigned number = 0;
    for (const BasicBlock *block : lockstep_order(kernel, loops_))
      rank_[block] = number++;
    for (std::size_t next = 0; next < varying_.size(); ++next)
      spread_from(*varying_[next]);
  }

  DenseSet<const BasicBlock *> take_divergent() { return std::move(divergent_); }

private:
  void spread_from(const Instruction &instruction) {
    if (instruction.isTerminator() && !divergent_.contains(instruction.getParent()))
      follow_split(*instruction.getParent());
    for (const User *user : instruction.users())
      if (!is_always_uniform(*cast<Instruction>(user)))
        varying_.insert(cast<Instruction>(user));
  }

  /// Advances whichever lanes are furthest behind, until all are at one block again.
  void follow_split(const BasicBlock &split) {
    std::map<unsigned, const BasicBlock *> waiting;
    DenseSet<const BasicBlock *> seen;
    const auto leave = [&](const BasicBlock &block) {
      bool goes_on = false;
      for (const BasicBlock *successor : successors(&block))
        if (before_meeting_.contains(successor)) {
          goes_on = true;
          if (seen.insert(successor).second)
            waiting.emplace(rank_.lookup(successor), successor);
        }
      return goes_on;
    };
    leave(split);
    if (waiting.size() < 2)
      return;
    // Lanes that end at a meeting of their own may wait there for the others, and never join them.
    bool can_join = true;
    while (!waiting.empty()) {
      const BasicBlock &block = *waiting.extract(waiting.begin()).mapped();
      if (waiting.empty() && can_join) {
        for (const PHINode &phi : block.phis())
          varying_.insert(&phi);
        return;
      }
      divergent_.insert(&block);
      for (const Instruction &instruction : block)
        varying_.insert(&instruction);
      can_join &= leave(block);
    }
  }

  DominatorTree dominators_;
  LoopInfo loops_;
  DenseMap<const BasicBlock *, unsigned> rank_;
  SetVector<const BasicBlock *> before_meeting_;
  SetVector<const Instruction *> varying_;
  DenseSet<const BasicBlock *> divergent_;
};

} // namespace

bool is_source_of_variation(const Instruction &instruction) {
  if (const std::optional<Builtin> builtin = called_builtin(instruction))
    return builtin == Builtin::global_id || builtin == Builtin::local_id ||
           builtin == Builtin::lane_id || class_of(*builtin) == BuiltinClass::effect;
  if (const auto *load = dyn_cast<LoadInst>(&instruction))
    return !load->isSimple();
  if (const auto *call = dyn_cast<CallInst>(&instruction))
    return !call->doesNotAccessMemory();
  // Each lane's private memory has its own address, and so its own contents.
  return isa<AllocaInst>(instruction) || instruction.isAtomic();
}

SmallVector<BasicBlock *> lockstep_order(Function &function, const LoopInfo &loops) {
  DenseSet<BasicBlock *> seen;
  SmallVector<BasicBlock *> order;
  append_in_post_order(&function.getEntryBlock(), loops, seen, order);
  std::ranges::reverse(order);
  return order;
}

bool is_meeting(const Instruction &instruction) {
  const std::optional<Builtin> builtin = called_builtin(instruction);
  return builtin && (class_of(*builtin) == BuiltinClass::collective ||
                     class_of(*builtin) == BuiltinClass::synchronising);
}

DenseSet<const BasicBlock *> find_divergent_blocks(Function &kernel) {
  return Analysis(kernel).take_divergent();
}

} // namespace scythe
