#include "compiler/cpu/finish/branch_over_divisions.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

Instruction *optional_division(SelectInst &choice) {
  if (!choice.getType()->isFloatingPointTy() || !isa<ICmpInst>(choice.getCondition()))
    return nullptr;
  for (Value *arm : {choice.getTrueValue(), choice.getFalseValue()}) {
    auto *division = dyn_cast<Instruction>(arm);
    if (division && division->getOpcode() == Instruction::FDiv && division->hasOneUse() &&
        division->getParent() == choice.getParent())
      return division;
  }
  return nullptr;
}

void branch_over(Instruction &division, SelectInst &choice) {
  IRBuilder<> builder(&choice);
  const bool when_true = choice.getTrueValue() == &division;
  // A select may ignore poison, but a branch may not.
  Value *test = builder.CreateFreeze(choice.getCondition());
  BasicBlock *head = choice.getParent();
  Instruction *rejoin = SplitBlockAndInsertIfThen(when_true ? test : builder.CreateNot(test),
                                                  &choice, /*Unreachable=*/false);
  division.moveBefore(rejoin->getIterator());
  PHINode *result = PHINode::Create(choice.getType(), 2, "", choice.getIterator());
  result->addIncoming(&division, rejoin->getParent());
  result->addIncoming(when_true ? choice.getFalseValue() : choice.getTrueValue(), head);
  choice.replaceAllUsesWith(result);
  choice.eraseFromParent();
}

} // namespace

void branch_over_divisions(Function &function) {
  SmallVector<std::pair<Instruction *, SelectInst *>> found;
  for (Instruction &instruction : instructions(function))
    if (auto *choice = dyn_cast<SelectInst>(&instruction))
      if (Instruction *division = optional_division(*choice))
        found.emplace_back(division, choice);
  for (const auto &[division, choice] : found)
    branch_over(*division, *choice);
}

} // namespace scythe::cpu
