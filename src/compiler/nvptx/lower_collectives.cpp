#include "compiler/nvptx/lower_collectives.hpp"

#include "compiler/common/convergence.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/nvptx/device_library.hpp"

#include <scythe/abi/builtins.hpp>

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// Gives each block the mask of the lanes that run it together.
class MemberMasks {
public:
  explicit MemberMasks(Function &kernel)
      : divergent_(find_divergent_blocks(kernel)), dominators_(kernel), post_dominators_(kernel),
        loops_(dominators_) {}

  bool is_convergent(const BasicBlock *block) const { return !divergent_.contains(block); }

  Value *of(BasicBlock *block) {
    if (is_convergent(block))
      return Constant::getAllOnesValue(Type::getInt32Ty(block->getContext()));
    BasicBlock *first = first_with_same_lanes(block);
    if (Value *known = masks_.lookup(first))
      return known;

    const Loop *loop = loops_.getLoopFor(first);
    IRBuilder<> builder(first, first->getFirstInsertionPt());
    if (loop && loop->getHeader() == first && pred_size(first) == 2 &&
        all_of(predecessors(first), [&](BasicBlock *before) {
          const Loop *from = loops_.getLoopFor(before);
          return ends_in_branch(before) && (from == loop || from == loop->getParentLoop());
        })) {
      PHINode *mask = builder.CreatePHI(builder.getInt32Ty(), 2);
      masks_[first] = mask;
      for (BasicBlock *before : predecessors(first))
        mask->addIncoming(lanes_going(before, first), before);
      return mask;
    }
    BasicBlock *before = first->getSinglePredecessor();
    Value *mask = before && ends_in_branch(before) && loops_.getLoopFor(before) == loop
                      ? lanes_going(before, first)
                      : builder.CreateIntrinsic(Intrinsic::nvvm_activemask, {});
    return masks_[first] = mask;
  }

private:
  static bool ends_in_branch(const BasicBlock *block) {
    return isa<BranchInst>(block->getTerminator());
  }

  /// The active mask would miss lanes that had drifted apart, so they vote on the branch.
  Value *lanes_going(BasicBlock *from, const BasicBlock *to) {
    Value *voters = of(from);
    auto *branch = cast<BranchInst>(from->getTerminator());
    if (branch->isUnconditional())
      return voters;
    IRBuilder<> builder(branch);
    Value *goes = branch->getSuccessor(0) == to ? branch->getCondition()
                                                : builder.CreateNot(branch->getCondition());
    return builder.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync, {voters, goes});
  }

  /// The hardware need not rejoin lanes after a branch, so we ask it before any further one.
  BasicBlock *first_with_same_lanes(BasicBlock *block) const {
    BasicBlock *first = block;
    for (const DomTreeNode *node = dominators_.getNode(block);
         node && post_dominators_.dominates(block, node->getBlock()); node = node->getIDom())
      if (loops_.getLoopFor(node->getBlock()) == loops_.getLoopFor(block))
        first = node->getBlock();
    return first;
  }

  DenseSet<const BasicBlock *> divergent_;
  DominatorTree dominators_;
  PostDominatorTree post_dominators_;
  LoopInfo loops_;
  DenseMap<const BasicBlock *, Value *> masks_;
};

/// Such a meeting needs no mask, but must still be there when the masks are worked out.
bool has_own_pass(Builtin builtin) {
  return builtin == Builtin::root_barrier || builtin == Builtin::multiply_tiles;
}

Value *lower_warp_shuffle(IRBuilder<> &builder, CallInst &call, MemberMasks &masks) {
  constexpr Intrinsic::ID by_mode[] = {
      Intrinsic::nvvm_shfl_sync_idx_i32, Intrinsic::nvvm_shfl_sync_up_i32,
      Intrinsic::nvvm_shfl_sync_down_i32, Intrinsic::nvvm_shfl_sync_bfly_i32};
  SmallVector<Value *> arguments(drop_end(call.args()));
  if (arguments[0] == builder.getInt32(0))
    arguments[0] = masks.of(call.getParent());
  return builder.CreateIntrinsic(by_mode[constant_argument<unsigned>(call, 4)], arguments);
}

Value *lower_meet(IRBuilder<> &builder, CallInst &call) {
  const bool is_wide = constant_argument<abi::Scalar>(call, 4) == abi::Scalar::u64;
  Value *members = call.getArgOperand(0);
  Value *value = builder.CreateTrunc(call.getArgOperand(1), builder.getIntNTy(is_wide ? 64 : 32));
  switch (constant_argument<abi::Meeting>(call, 3)) {
  case abi::Meeting::ballot:
    return builder.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync,
                                   {members, builder.CreateIsNotNull(value)});
  case abi::Meeting::shuffle:
    return builder.CreateIntrinsic(Intrinsic::nvvm_shfl_sync_idx_i32,
                                   {members, value, call.getArgOperand(2), builder.getInt32(31)});
  case abi::Meeting::match_any:
    return builder.CreateIntrinsic(is_wide ? Intrinsic::nvvm_match_any_sync_i64
                                           : Intrinsic::nvvm_match_any_sync_i32,
                                   {members, value});
  case abi::Meeting::match_all:
    return builder.CreateExtractValue(
        builder.CreateIntrinsic(is_wide ? Intrinsic::nvvm_match_all_sync_i64p
                                        : Intrinsic::nvvm_match_all_sync_i32p,
                                {members, value}),
        0);
  }
  llvm_unreachable("unknown meeting");
}

Value *lower_meeting(CallInst &call, MemberMasks &masks) {
  IRBuilder<> builder(&call);
  const Builtin builtin = *called_builtin(call);
  if (builtin == Builtin::work_group_barrier)
    return builder.CreateIntrinsic(masks.is_convergent(call.getParent())
                                       ? Intrinsic::nvvm_barrier_cta_sync_aligned_all
                                       : Intrinsic::nvvm_barrier_cta_sync_all,
                                   builder.getInt32(0));
  if (builtin == Builtin::masked_barrier)
    return builder.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, call.getArgOperand(0));
  if (builtin == Builtin::meet)
    return lower_meet(builder, call);
  if (builtin == Builtin::warp_shuffle)
    return lower_warp_shuffle(builder, call, masks);

  SmallVector<Value *> arguments{masks.of(call.getParent())};
  append_range(arguments, call.args());
  switch (builtin) {
  case Builtin::sub_group_barrier:
    return builder.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, arguments);
  case Builtin::ballot:
    return builder.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync, arguments);
  case Builtin::shuffle:
    arguments.push_back(builder.getInt32(31));
    return builder.CreateIntrinsic(Intrinsic::nvvm_shfl_sync_idx_i32, arguments);
  case Builtin::reduce:
    return call_library(builder, "__scythe_warp_reduce", call.getType(), arguments);
  default:
    llvm_unreachable("not a meeting");
  }
}

} // namespace

void lower_collectives(Function &kernel) {
  SmallVector<CallInst *> meetings;
  for (Instruction &instruction : instructions(kernel))
    if (is_meeting(instruction) && !has_own_pass(*called_builtin(instruction)))
      meetings.push_back(cast<CallInst>(&instruction));
  if (meetings.empty())
    return;
  MemberMasks masks(kernel);
  for (CallInst *call : meetings) {
    call->replaceAllUsesWith(lower_meeting(*call, masks));
    call->eraseFromParent();
  }
}

} // namespace scythe::nvptx
