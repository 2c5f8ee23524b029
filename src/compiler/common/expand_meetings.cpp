#include "compiler/common/expand_meetings.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <scythe/abi/builtins.hpp>

#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace scythe {
namespace {

Value *ballot(IRBuilder<> &builder, Value *vote) {
  return call_builtin(builder, Builtin::ballot, builder.getInt32Ty(), {vote});
}

Value *shuffle(IRBuilder<> &builder, Value *word, Value *source) {
  return call_builtin(builder, Builtin::shuffle, builder.getInt32Ty(), {word, source});
}

/// The active lanes whose `words` equal this lane's, by a loop over the distinct values.
Value *find_equals(IRBuilder<> &builder, Value *active, ArrayRef<Value *> words) {
  BasicBlock *before = builder.GetInsertBlock();
  BasicBlock *after = before->splitBasicBlock(builder.GetInsertPoint());
  BasicBlock *loop = before->splitBasicBlock(before->getTerminator(), "match");
  loop->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(loop);

  PHINode *unmatched = builder.CreatePHI(builder.getInt32Ty(), 2);
  PHINode *known = builder.CreatePHI(builder.getInt32Ty(), 2);
  Value *first = builder.CreateBinaryIntrinsic(Intrinsic::cttz, unmatched, builder.getTrue());
  Value *is_equal = builder.getTrue();
  for (Value *word : words)
    is_equal =
        builder.CreateAnd(builder.CreateICmpEQ(shuffle(builder, word, first), word), is_equal);
  Value *equals = ballot(builder, is_equal);
  Value *result = builder.CreateSelect(is_equal, equals, known);
  Value *rest = builder.CreateAnd(unmatched, builder.CreateNot(equals));
  builder.CreateCondBr(builder.CreateIsNull(rest), after, loop);
  unmatched->addIncoming(active, before);
  unmatched->addIncoming(rest, loop);
  known->addIncoming(builder.getInt32(0), before);
  known->addIncoming(result, loop);

  builder.SetInsertPoint(after->begin());
  return result;
}

Value *expand_meet(CallInst &call) {
  IRBuilder<> builder(&call);
  const auto kind = constant_argument<abi::Meeting>(call, 3);
  Value *members = call.getArgOperand(0);
  Value *value = builder.CreateFreeze(call.getArgOperand(1));
  SmallVector<Value *, 2> words{builder.CreateTrunc(value, builder.getInt32Ty())};
  if (kind == abi::Meeting::ballot)
    return builder.CreateAnd(ballot(builder, builder.CreateIsNotNull(words[0])), members);
  if (kind == abi::Meeting::shuffle)
    return shuffle(builder, words[0], call.getArgOperand(2));

  Value *active = ballot(builder, builder.getTrue());
  Value *party = builder.CreateAnd(active, members);
  if (constant_argument<abi::Scalar>(call, 4) == abi::Scalar::u64)
    words.push_back(builder.CreateTrunc(builder.CreateLShr(value, 32), builder.getInt32Ty()));
  Value *equals = builder.CreateAnd(find_equals(builder, active, words), members);
  if (kind == abi::Meeting::match_any)
    return equals;
  return builder.CreateSelect(builder.CreateICmpEQ(equals, party), party, builder.getInt32(0));
}

} // namespace

bool expand_meetings(Function &function) {
  const SmallVector<CallInst *> barriers = calls_to(Builtin::masked_barrier, function);
  for (CallInst *call : barriers) {
    IRBuilder<> builder(call);
    call_builtin(builder, Builtin::sub_group_barrier, builder.getVoidTy(), {});
    call->eraseFromParent();
  }
  const SmallVector<CallInst *> meets = calls_to(Builtin::meet, function);
  for (CallInst *call : meets)
    replace_call(*call, expand_meet(*call));
  return !barriers.empty() || !meets.empty();
}

} // namespace scythe
