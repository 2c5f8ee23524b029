#include "compiler/spirv/legalise/legalise_memory.hpp"

#include "compiler/common/leaves.hpp"
#include "compiler/common/split_composites.hpp"
#include "compiler/spirv/legalise/rewrite.hpp"

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/LowerMemIntrinsics.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

/// SPIR-V has a copy, but not of a constant zero bytes.
void expand_memory_calls(Function &function) {
  for (Instruction *instruction : to_vector(make_pointer_range(instructions(function)))) {
    auto *call = dyn_cast<MemIntrinsic>(instruction);
    const bool is_empty =
        call && call->getLength() == Constant::getNullValue(call->getLength()->getType());
    if (!call || (isa<MemCpyInst>(call) && !is_empty))
      continue;
    if (auto *fill = dyn_cast<MemSetInst>(call))
      expandMemSetAsLoop(fill);
    else if (auto *move = dyn_cast<MemMoveInst>(call))
      expandMemMoveAsLoop(move, TargetTransformInfo(function.getDataLayout()));
    call->eraseFromParent();
  }
}

Value *select_parts(Builder &builder, Value *condition, Value *yes, Value *no) {
  Type *type = yes->getType();
  if (is_composite(type)) {
    Leaves leaves = split_leaves(builder, yes);
    for (auto [leaf, other] : zip(leaves, split_leaves(builder, no)))
      leaf = select_parts(builder, condition, leaf, other);
    return join_leaves(builder, type, leaves);
  }
  if (!type->isIntegerTy() || type->getIntegerBitWidth() <= 64)
    return builder.CreateSelect(condition, yes, no);
  Value *mask = builder.CreateSExt(condition, type);
  Value *difference = builder.CreateXor(yes, no);
  return builder.CreateXor(builder.CreateAnd(difference, mask), no);
}

Value *legalise(Builder &builder, Instruction &instruction) {
  Type *type = instruction.getType();
  if (auto *choice = dyn_cast<SelectInst>(&instruction);
      choice && (is_composite(type) || type->getScalarSizeInBits() > 64))
    return select_parts(builder, choice->getCondition(), choice->getTrueValue(),
                        choice->getFalseValue());

  auto *step = dyn_cast<GetElementPtrInst>(&instruction);
  if (!step)
    return nullptr;
  return builder.CreatePtrAdd(step->getPointerOperand(),
                              emitGEPOffset(&builder, instruction.getDataLayout(), step), "",
                              step->getNoWrapFlags());
}

} // namespace

void legalise_memory(Module &module) {
  for (Function &function : module) {
    split_composites(function);
    expand_memory_calls(function);
  }
  rewrite_each(module, legalise);
}

} // namespace scythe::spirv
