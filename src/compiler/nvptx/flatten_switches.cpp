#include "compiler/nvptx/flatten_switches.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// In comparisons, selects and the cases' own instructions, of which like ones count once.
constexpr std::size_t max_cost = 28;

bool is_cheap(const Instruction &instruction) {
  return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, GetElementPtrInst>(
             instruction) &&
         !instruction.isIntDivRem() && instruction.getOpcode() != Instruction::FDiv &&
         instruction.getOpcode() != Instruction::FRem;
}

/// A switch, all of whose ways lead to `join`, either at once or through one cheap block.
class Fan {
public:
  Fan(SwitchInst &choice, BasicBlock &join) : choice_(choice), join_(join) {
    for (BasicBlock *next : successors(&choice))
      if (next != &join)
        arms_.insert(next);
  }

  bool is_worth_flattening() const {
    SmallVector<const Instruction *> work;
    for (const BasicBlock *arm : arms_) {
      if (arm->getUniquePredecessor() != choice_.getParent() || arm == choice_.getParent() ||
          !isa<BranchInst>(arm->getTerminator()) || arm->getSingleSuccessor() != &join_ ||
          !all_of(drop_end(*arm), is_cheap) || std::max(arm->size(), work.size()) > max_cost)
        return false;
      for (const Instruction &step : drop_end(*arm))
        if (none_of(work, [&](const Instruction *other) { return step.isIdenticalTo(other); }))
          work.push_back(&step);
    }
    std::size_t cost = choice_.getNumCases() + work.size();
    for (const PHINode &result : join_.phis())
      cost += count_if(choice_.cases(), [&](const auto &each) {
        return value_by(each.getCaseSuccessor(), result) !=
               value_by(choice_.getDefaultDest(), result);
      });
    return cost <= max_cost;
  }

  void flatten() {
    BasicBlock *start = choice_.getParent();
    for (BasicBlock *arm : arms_)
      hoistAllInstructionsInto(start, &choice_, arm);
    IRBuilder<> builder(&choice_);
    for (PHINode &result : join_.phis()) {
      Value *selected = select_for(builder, result);
      result.removeIncomingValueIf(
          [&](unsigned way) { return result.getIncomingBlock(way) == start; }, false);
      result.addIncoming(selected, start);
    }
    builder.CreateBr(&join_);
    choice_.eraseFromParent();
    DeleteDeadBlocks(arms_.getArrayRef());
  }

private:
  Value *value_by(const BasicBlock *way, const PHINode &result) const {
    return result.getIncomingValueForBlock(way == &join_ ? choice_.getParent() : way);
  }

  Value *select_for(IRBuilder<> &builder, const PHINode &result) const {
    Value *const usual = value_by(choice_.getDefaultDest(), result);
    Value *selected = usual;
    for (const auto &each : choice_.cases())
      if (Value *value = value_by(each.getCaseSuccessor(), result); value != usual)
        selected = builder.CreateSelect(
            builder.CreateICmpEQ(choice_.getCondition(), each.getCaseValue()), value, selected);
    return selected;
  }

  SwitchInst &choice_;
  BasicBlock &join_;
  SmallSetVector<BasicBlock *, 4> arms_;
};

bool try_to_flatten(SwitchInst &choice) {
  BasicBlock *otherwise = choice.getDefaultDest();
  for (BasicBlock *join : {otherwise, otherwise->getSingleSuccessor()})
    if (join)
      if (Fan fan(choice, *join); fan.is_worth_flattening()) {
        fan.flatten();
        return true;
      }
  return false;
}

} // namespace

bool flatten_switches(Function &kernel) {
  SmallVector<SwitchInst *> switches;
  for (BasicBlock &block : kernel)
    if (auto *choice = dyn_cast<SwitchInst>(block.getTerminator()))
      switches.push_back(choice);
  bool has_changed = false;
  for (SwitchInst *choice : switches)
    has_changed |= try_to_flatten(*choice);
  return has_changed;
}

} // namespace scythe::nvptx
