#include "compiler/cpu/structured.hpp"

#include <llvm/IR/MDBuilder.h>

using namespace llvm;

namespace scythe::cpu {

BasicBlock *add_block(IRBuilderBase &builder, const Twine &name) {
  BasicBlock *current = builder.GetInsertBlock();
  return BasicBlock::Create(builder.getContext(), name, current->getParent(),
                            current->getNextNode());
}

Value *emit_if(IRBuilderBase &builder, Value *condition, function_ref<Value *()> usually,
               function_ref<Value *()> otherwise) {
  if (const auto *known = dyn_cast<ConstantInt>(condition))
    return known->isOne() ? usually() : otherwise();

  BasicBlock *join = add_block(builder, "join");
  BasicBlock *second = add_block(builder, "otherwise");
  BasicBlock *first = add_block(builder, "usually");
  builder.CreateCondBr(condition, first, second,
                       MDBuilder(builder.getContext()).createBranchWeights(15, 1));
  const auto emit_arm = [&](BasicBlock *start, function_ref<Value *()> arm) {
    builder.SetInsertPoint(start);
    Value *result = arm();
    return std::pair(result, builder.CreateBr(join)->getParent());
  };
  const std::array arms{emit_arm(first, usually), emit_arm(second, otherwise)};

  builder.SetInsertPoint(join);
  if (!arms[0].first)
    return nullptr;
  PHINode *result = builder.CreatePHI(arms[0].first->getType(), 2);
  for (const auto &[value, block] : arms)
    result->addIncoming(value, block);
  return result;
}

void emit_when(IRBuilderBase &builder, Value *condition, function_ref<void()> then) {
  emit_if(builder, condition, [&] { return then(), nullptr; }, [] { return nullptr; });
}

void emit_loop(IRBuilderBase &builder, Value *first, Value *end, unsigned step,
               function_ref<void(Value *)> body) {
  BasicBlock *before = builder.GetInsertBlock();
  BasicBlock *after = add_block(builder, "done");
  BasicBlock *header = add_block(builder, "loop");
  builder.CreateBr(header);
  builder.SetInsertPoint(header);
  PHINode *index = builder.CreatePHI(first->getType(), 2);
  index->addIncoming(first, before);
  body(index);
  Value *next = builder.CreateNUWAdd(index, ConstantInt::get(first->getType(), step));
  index->addIncoming(next, builder.GetInsertBlock());
  builder.CreateCondBr(builder.CreateICmpULT(next, end), header, after);
  builder.SetInsertPoint(after);
}

} // namespace scythe::cpu
