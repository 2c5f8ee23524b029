#include "compiler/nvptx/guard_costly_maths.hpp"

#include "compiler/nvptx/expand_maths.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// Bounds the search, which would otherwise be quadratic in a chain of selects.
constexpr std::size_t max_side_instructions = 8;

using Side = SmallVector<Instruction *, max_side_instructions>;

bool is_costly(const Instruction *instruction) {
  const auto *call = dyn_cast<IntrinsicInst>(instruction);
  const bool is_maths = call ? call->getIntrinsicID() == Intrinsic::sqrt || is_library_maths(*call)
                             : instruction->getOpcode() == Instruction::FDiv;
  return is_maths && isa<FPMathOperator>(instruction) && !instruction->hasApproxFunc();
}

/// The arithmetic in `block` that serves only for `value`, users first.
Side side_for(Value *value, const BasicBlock *block) {
  Side side;
  const auto add = [&](Value *operand) {
    auto *instruction = dyn_cast<Instruction>(operand);
    if (instruction && instruction->getParent() == block && instruction->hasOneUse() &&
        side.size() < max_side_instructions &&
        (isa<BinaryOperator, UnaryOperator, CastInst>(instruction) || is_costly(instruction)))
      side.push_back(instruction);
  };
  add(value);
  for (std::size_t next = 0; next < side.size(); ++next)
    for_each(side[next]->operand_values(), add);
  return side;
}

void guard(SelectInst &select) {
  const Side sides[] = {side_for(select.getTrueValue(), select.getParent()),
                        side_for(select.getFalseValue(), select.getParent())};
  if (none_of(sides[0], is_costly) && none_of(sides[1], is_costly))
    return;
  // Unlike a select, a branch may not depend on poison.
  IRBuilder<> builder(&select);
  Instruction *ends[2] = {};
  SplitBlockAndInsertIfThenElse(builder.CreateFreeze(select.getCondition()), &select, &ends[0],
                                &ends[1]);
  builder.SetInsertPoint(&select);
  PHINode *result = builder.CreatePHI(select.getType(), 2);
  for (const auto [index, end] : enumerate(ends)) {
    for (Instruction *instruction : reverse(sides[index]))
      instruction->moveBefore(end->getIterator());
    result->addIncoming(select.getOperand(1 + index), end->getParent());
  }
  select.replaceAllUsesWith(result);
  select.eraseFromParent();
}

} // namespace

void guard_costly_maths(Function &kernel) {
  SmallVector<SelectInst *> selects;
  for (Instruction &instruction : instructions(kernel))
    if (auto *select = dyn_cast<SelectInst>(&instruction);
        select && !select->getCondition()->getType()->isVectorTy())
      selects.push_back(select);
  // Last first, because a split leaves what is above it in one block.
  for (SelectInst *select : reverse(selects))
    guard(*select);
}

} // namespace scythe::nvptx
