#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>

namespace scythe::nvptx {

/// Whether it is a meeting of the lanes that took the same path, and so needs their mask.
bool follows_path(const llvm::Instruction &instruction);

/// Gives each block the mask of the lanes that run it together.
class MemberMasks {
public:
  explicit MemberMasks(llvm::Function &kernel);

  bool is_convergent(const llvm::BasicBlock *block) const { return !divergent_.contains(block); }

  /// Adds the votes that it takes.
  llvm::Value *of(llvm::BasicBlock *block);

  /// The joins on the way to these blocks that some lanes may pass by. No vote tells who arrives at
  /// those, and the hardware's active mask would miss lanes that had drifted apart.
  llvm::SmallVector<llvm::BasicBlock *>
  partial_joins(llvm::ArrayRef<llvm::BasicBlock *> blocks) const;

private:
  llvm::BasicBlock *first_with_same_lanes(llvm::BasicBlock *block) const;
  /// Whether the votes on the branches to `block` tell its lanes.
  bool follows_from_votes(llvm::BasicBlock *block) const;
  llvm::Value *lanes_going(llvm::BasicBlock *from, const llvm::BasicBlock *to);

  llvm::DenseSet<const llvm::BasicBlock *> divergent_;
  llvm::DominatorTree dominators_;
  llvm::PostDominatorTree post_dominators_;
  llvm::LoopInfo loops_;
  llvm::DenseMap<const llvm::BasicBlock *, llvm::Value *> masks_;
};

} // namespace scythe::nvptx
