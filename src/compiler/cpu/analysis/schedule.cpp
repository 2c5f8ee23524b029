#include "compiler/cpu/analysis/schedule.hpp"

#include "compiler/common/leaves.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// A block with no more arithmetic than this is cheaper to run with no lanes than to test.
constexpr unsigned cheap_block_size = 8;

} // namespace

BlockSet blocks_before_barriers(Function &body) {
  df_iterator_default_set<BasicBlock *> visited;
  BlockSet blocks;
  for (CallInst *barrier : group_barriers_in(body))
    for (BasicBlock *block : inverse_depth_first_ext(barrier->getParent(), visited))
      blocks.insert(block);
  return blocks;
}

Schedule::Schedule(Function &body) : dominators_(body), loops_(dominators_) {
  line_up(body);
  for (Stop &stop : stops_) {
    if (!stop.block)
      continue;
    for (BasicBlock *successor : successors(stop.block)) {
      const Loop *loop = loops_.getLoopFor(successor);
      const bool repeats = loop && loop->getHeader() == successor && loop->contains(stop.block);
      stop.targets.push_back(repeats ? loop_end_.at(loop) : index_.at(successor));
    }
    if (stop.targets.empty())
      stop.targets.push_back(end());
  }
}

// Each loop, and all that a block dominates within its loop, form one stretch of the line. So
// jumping over a block jumps over every use of its values, and SSA form needs no repair.
void Schedule::line_up(Function &body) {
  const BlockSet before_barriers = blocks_before_barriers(body);
  DenseMap<const BasicBlock *, SmallVector<BasicBlock *>> after_block;
  DenseMap<const Loop *, SmallVector<BasicBlock *>> after_loop;
  const ReversePostOrderTraversal<Function *> forwards(&body);
  for (BasicBlock *block : drop_begin(forwards)) {
    BasicBlock *dominator = dominators_.getNode(block)->getIDom()->getBlock();
    const Loop *left = nullptr;
    for (const Loop *loop = loops_.getLoopFor(dominator); loop && !loop->contains(block);
         loop = loop->getParentLoop())
      left = loop;

    // Lanes on their way to return count as arrived at a barrier, so they must finish before it.
    const bool returns_first = before_barriers.contains(dominator) &&
                               !before_barriers.contains(block) && block->getSinglePredecessor();
    SmallVector<BasicBlock *> &list =
        left && !returns_first ? after_loop[left] : after_block[dominator];
    list.insert(returns_first ? list.begin() : list.end(), block);
  }

  const auto append = [&](const auto &self, BasicBlock *block) -> void {
    index_[block] = stops_.size();
    stops_.emplace_back().block = block;
    for (BasicBlock *next : after_block.lookup(block))
      self(self, next);
    if (!loops_.isLoopHeader(block))
      return;
    const Loop *loop = loops_.getLoopFor(block);
    loop_end_[loop] = stops_.size();
    stops_.emplace_back().targets = {index_[block]};
    for (BasicBlock *next : after_loop.lookup(loop))
      self(self, next);
  };
  append(append, &body.getEntryBlock());
  stops_.emplace_back();
}

unsigned Schedule::next(const Stop &stop, unsigned edge) const {
  const unsigned target = stop.diverges ? *min_element(stop.targets) : stop.targets[edge];
  return stop.waiting.any() ? std::min(target, after_skipping(stop)) : target;
}

void Schedule::plan(function_ref<bool(const BasicBlock &)> diverges) {
  for (Stop &stop : stops_) {
    stop.diverges = stop.block && diverges(*stop.block);
    stop.waiting.resize(stops_.size());
  }
  find_waiting_lanes();

  BitVector may_run_empty(stops_.size());
  for (unsigned index = 1; index < end(); ++index) {
    Stop &stop = stops_[index];
    for (unsigned target : stop.targets)
      stops_[target].joins |= stop.waiting[target];
    stop.mask_source = find_mask_source(index);
    if (stop.block && loops_.isLoopHeader(stop.block))
      continue;
    const bool may_be_empty =
        stop.waiting.any() && (!stop.mask_source || may_run_empty[*stop.mask_source]);
    stop.skippable = may_be_empty && needs_lanes(stop);
    may_run_empty[index] = may_be_empty && !stop.skippable;
  }
}

void Schedule::find_waiting_lanes() {
  for (bool changed = true; changed;) {
    changed = false;
    const auto carry = [&](BitVector waiting, unsigned destination) {
      waiting.reset(destination);
      changed |= waiting.test(stops_[destination].waiting);
      stops_[destination].waiting |= waiting;
    };
    for (const Stop &stop : stops_) {
      for (auto [edge, target] : enumerate(stop.targets)) {
        BitVector waiting = stop.waiting;
        carry(std::move(waiting.set(target)), next(stop, edge));
      }
      if (stop.waiting.any())
        carry(stop.waiting, after_skipping(stop));
    }
  }
}

std::optional<unsigned> Schedule::find_mask_source(unsigned index) const {
  const Stop &stop = stops_[index];
  if (const Loop *loop = loops_.getLoopFor(stop.block); loop && loop->getHeader() == stop.block)
    return keeps_lanes(index, loop_end_.at(loop))
               ? std::optional(index_.at(loop->getLoopPreheader()))
               : std::nullopt;
  BasicBlock *source = stop.block
                           ? dominators_.getNode(stop.block)->getIDom()->getBlock()
                           : loops_.getLoopFor(stops_[stop.targets[0]].block)->getLoopLatch();
  for (const Loop *loop = loops_.getLoopFor(source); loop && loop_end_.at(loop) < index;
       loop = loop->getParentLoop())
    source = loop->getLoopPreheader();

  const unsigned first = index_.at(source);
  return keeps_lanes(first, index) ? std::optional(first) : std::nullopt;
}

bool Schedule::keeps_lanes(unsigned first, unsigned last) const {
  for (const Stop &between : ArrayRef(stops_).slice(first, last - first))
    for (auto [edge, target] : enumerate(between.targets))
      if (target > last && next(between, edge) <= last)
        return false;
  return true;
}

bool Schedule::needs_lanes(const Stop &stop) const {
  if (!stop.block || (stop.targets.size() > 1 && !stop.diverges))
    return true;
  const BasicBlock *successor = stop.block->getSingleSuccessor();
  if (successor && loops_.isLoopHeader(successor) && stop.targets[0] == index_.at(successor))
    return true;
  const auto work =
      make_range(stop.block->getFirstNonPHIIt(), stop.block->getTerminator()->getIterator());
  return range_size(work) > cheap_block_size || any_of(work, [](const Instruction &instruction) {
           return instruction.mayReadOrWriteMemory() ||
                  !isSafeToSpeculativelyExecute(&instruction) || isa<CallInst>(instruction) ||
                  instruction.isIntDivRem() || instruction.getOpcode() == Instruction::FRem ||
                  has_composites(instruction);
         });
}

} // namespace scythe::cpu
