#include "compiler/nvptx/member_masks.hpp"

#include "compiler/common/convergence.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

using namespace llvm;

namespace scythe::nvptx {

bool follows_path(const Instruction &instruction) {
  const std::optional<Builtin> builtin = called_builtin(instruction);
  if (builtin == Builtin::warp_shuffle)
    return isa<Constant>(instruction.getOperand(0)) &&
           cast<Constant>(instruction.getOperand(0))->isNullValue();
  return builtin && is_contained({Builtin::sub_group_barrier, Builtin::ballot, Builtin::shuffle,
                                  Builtin::reduce},
                                 *builtin);
}

MemberMasks::MemberMasks(Function &kernel)
    : divergent_(find_divergent_blocks(kernel)), dominators_(kernel), post_dominators_(kernel),
      loops_(dominators_) {}

Value *MemberMasks::of(BasicBlock *block) {
  if (is_convergent(block))
    return Constant::getAllOnesValue(Type::getInt32Ty(block->getContext()));
  BasicBlock *first = first_with_same_lanes(block);
  if (Value *known = masks_.lookup(first))
    return known;

  IRBuilder<> builder(first, first->getFirstInsertionPt());
  if (follows_from_votes(first) && loops_.isLoopHeader(first)) {
    PHINode *mask = builder.CreatePHI(builder.getInt32Ty(), 2);
    masks_[first] = mask;
    for (BasicBlock *before : predecessors(first))
      mask->addIncoming(lanes_going(before, first), before);
    return mask;
  }
  Value *mask = follows_from_votes(first) ? lanes_going(first->getSinglePredecessor(), first)
                                          : builder.CreateIntrinsic(Intrinsic::nvvm_activemask, {});
  return masks_[first] = mask;
}

SmallVector<BasicBlock *> MemberMasks::partial_joins(ArrayRef<BasicBlock *> blocks) const {
  SmallSetVector<BasicBlock *, 16> asked(from_range, blocks);
  SmallSetVector<BasicBlock *, 4> joins;
  for (unsigned index = 0; index < asked.size(); ++index) {
    if (is_convergent(asked[index]))
      continue;
    BasicBlock *first = first_with_same_lanes(asked[index]);
    if (follows_from_votes(first))
      asked.insert_range(predecessors(first));
    else if (!first->isEntryBlock() && !loops_.isLoopHeader(first))
      joins.insert(first);
  }
  return joins.takeVector();
}

/// The hardware need not rejoin lanes after a branch, so we ask it before any further one.
BasicBlock *MemberMasks::first_with_same_lanes(BasicBlock *block) const {
  BasicBlock *first = block;
  for (const DomTreeNode *node = dominators_.getNode(block);
       node && post_dominators_.dominates(block, node->getBlock()); node = node->getIDom())
    if (loops_.getLoopFor(node->getBlock()) == loops_.getLoopFor(block))
      first = node->getBlock();
  return first;
}

bool MemberMasks::follows_from_votes(BasicBlock *block) const {
  const Loop *loop = loops_.getLoopFor(block);
  const bool is_header = loops_.isLoopHeader(block);
  return pred_size(block) == (is_header ? 2 : 1) &&
         all_of(predecessors(block), [&](const BasicBlock *before) {
           const Loop *from = loops_.getLoopFor(before);
           return isa<BranchInst>(before->getTerminator()) &&
                  (from == loop || (is_header && from == loop->getParentLoop()));
         });
}

Value *MemberMasks::lanes_going(BasicBlock *from, const BasicBlock *to) {
  Value *voters = of(from);
  auto *branch = cast<BranchInst>(from->getTerminator());
  if (branch->isUnconditional())
    return voters;
  IRBuilder<> builder(branch);
  Value *goes = branch->getSuccessor(0) == to ? branch->getCondition()
                                              : builder.CreateNot(branch->getCondition());
  return builder.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync, {voters, goes});
}

} // namespace scythe::nvptx
