#include "compiler/nvptx/lower_collectives.hpp"

#include "compiler/common/convergence.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/nvptx/device_library.hpp"
#include "compiler/nvptx/member_masks.hpp"

#include <scythe/abi/builtins.hpp>

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// Such a meeting needs no mask, but must still be there when the masks are worked out.
bool has_own_pass(Builtin builtin) {
  return builtin == Builtin::root_barrier || builtin == Builtin::multiply_tiles;
}

Value *lower_warp_shuffle(IRBuilder<> &builder, CallInst &call, Value *members) {
  constexpr Intrinsic::ID by_mode[] = {
      Intrinsic::nvvm_shfl_sync_idx_i32, Intrinsic::nvvm_shfl_sync_up_i32,
      Intrinsic::nvvm_shfl_sync_down_i32, Intrinsic::nvvm_shfl_sync_bfly_i32};
  SmallVector<Value *> arguments(drop_end(call.args()));
  arguments[0] = members;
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

  Value *members = follows_path(call) ? masks.of(call.getParent()) : call.getArgOperand(0);
  SmallVector<Value *> arguments{members};
  append_range(arguments, call.args());
  switch (builtin) {
  case Builtin::meet:
    return lower_meet(builder, call);
  case Builtin::warp_shuffle:
    return lower_warp_shuffle(builder, call, members);
  case Builtin::masked_barrier:
  case Builtin::sub_group_barrier:
    return builder.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, members);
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
