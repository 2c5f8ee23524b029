// The order in which a vector runs a body's blocks, and where it may jump.
//
// Blocks stand in one line. When lanes part at a branch, the vector goes to the earliest block
// that lanes may be waiting at, so they meet again as soon as they can, and uniform branches stay
// branches. This is partial linearisation (Moll and Hack, PLDI 2018).
#pragma once

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include <optional>
#include <vector>

namespace scythe::cpu {

using BlockSet = llvm::SmallPtrSet<const llvm::BasicBlock *, 16>;

/// The blocks from which a work-group barrier can be reached, and those that hold one.
BlockSet blocks_before_barriers(llvm::Function &body);

/// A place in the line: a block, the end of a loop where its lanes wait to repeat it, or the end.
struct Stop {
  llvm::BasicBlock *block = nullptr;
  /// The stop that each successor leads to. The end of a loop has its header as the only one.
  llvm::SmallVector<unsigned, 2> targets;
  /// The later stops at which lanes may be waiting while the vector is here.
  llvm::BitVector waiting;
  /// Whether lanes may take different successors.
  bool diverges = false;
  /// Whether lanes may arrive by different edges, or at different times, before it runs.
  bool joins = false;
  /// An earlier stop that always had the same lanes.
  std::optional<unsigned> mask_source;
  /// Whether to jump over it when it has no lanes. Otherwise it has some, or is harmless without.
  bool skippable = false;
};

class Schedule {
public:
  /// `body` has reducible control flow, no switches, and simple loops in closed SSA form.
  explicit Schedule(llvm::Function &body);

  /// Works out all but the order, given which branches diverge.
  void plan(llvm::function_ref<bool(const llvm::BasicBlock &)> diverges);

  const std::vector<Stop> &stops() const { return stops_; }
  const Stop &stop_of(const llvm::BasicBlock &block) const { return stops_[index_.at(&block)]; }
  const llvm::LoopInfo &loops() const { return loops_; }
  unsigned end() const { return stops_.size() - 1; }

  /// Where the vector goes from `stop` when its lanes leave by successor `edge`.
  unsigned next(const Stop &stop, unsigned edge) const;
  /// Where the vector goes from `stop` when it has no lanes.
  unsigned after_skipping(const Stop &stop) const { return stop.waiting.find_first(); }

private:
  void line_up(llvm::Function &body);
  void find_waiting_lanes();
  std::optional<unsigned> find_mask_source(unsigned index) const;
  /// Whether the vector never reaches `last` with some of `first`'s lanes left waiting beyond it.
  bool keeps_lanes(unsigned first, unsigned last) const;
  bool needs_lanes(const Stop &stop) const;

  llvm::DominatorTree dominators_;
  llvm::LoopInfo loops_;
  std::vector<Stop> stops_;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> index_;
  llvm::DenseMap<const llvm::Loop *, unsigned> loop_end_;
};

} // namespace scythe::cpu
