#include "compiler/cpu/finish/keep_masks_wide.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

constexpr unsigned register_lanes = 8;

bool is_mask(const Value &value) {
  return value.getType()->isVectorTy() && value.getType()->isIntOrIntVectorTy(1);
}

/// Whether `instruction` only combines masks, and so can work on wide ones.
bool is_mask_logic(const Instruction &instruction) {
  return is_mask(instruction) &&
         (instruction.isBitwiseLogicOp() ||
          isa<PHINode, SelectInst, FreezeInst, ShuffleVectorInst>(instruction));
}

/// Turns a test for any or all of several registers of lanes into a test of one. Packing them into
/// bits would take twice the instructions.
void fold_test(ICmpInst &test) {
  using namespace PatternMatch;
  Value *wide = nullptr;
  const bool wants_all = match(test.getOperand(1), m_AllOnes());
  if (!test.isEquality() || !(wants_all || match(test.getOperand(1), m_Zero())) ||
      !match(test.getOperand(0),
             m_OneUse(m_BitCast(m_SpecificICmp(CmpInst::ICMP_SLT, m_Value(wide), m_Zero())))) ||
      !test.getOperand(0)->getType()->isIntegerTy() || !wide->getType()->isVectorTy() ||
      !wide->getType()->isIntOrIntVectorTy(32))
    return;
  IRBuilder<> builder(&test);
  unsigned count = cast<FixedVectorType>(wide->getType())->getNumElements();
  for (; count > register_lanes && count % 2 == 0; count /= 2) {
    Value *low = builder.CreateShuffleVector(wide, createSequentialMask(0, count / 2, 0));
    Value *high = builder.CreateShuffleVector(wide, createSequentialMask(count / 2, count / 2, 0));
    wide = builder.CreateBinOp(wants_all ? Instruction::And : Instruction::Or, low, high);
  }
  Value *bits = builder.CreateBitCast(builder.CreateIsNeg(wide), builder.getIntNTy(count));
  Value *unfolded = test.getOperand(0);
  test.setOperand(0, bits);
  test.setOperand(1, ConstantInt::getSigned(bits->getType(), wants_all ? -1 : 0));
  cast<Instruction>(unfolded)->eraseFromParent();
}

class Rewriter {
public:
  explicit Rewriter(LLVMContext &context) : builder_(context) {}

  void add(Instruction &mask) {
    builder_.SetInsertPoint(mask.getInsertionPointAfterDef().value());
    if (isa<PHINode>(mask))
      builder_.SetInsertPoint(&mask);
    Value *widened = widen(mask);
    wide_[&mask] = widened;
  }

  void finish() {
    for (auto [mask, widened] : wide_)
      if (auto *phi = dyn_cast<PHINode>(mask))
        for (auto [incoming, block] : zip(phi->incoming_values(), phi->blocks()))
          cast<PHINode>(widened)->addIncoming(wide(incoming), block);

    for (auto [mask, widened] : wide_)
      for (Use &use : make_early_inc_range(mask->uses())) {
        auto *user = cast<Instruction>(use.getUser());
        const bool is_beside_source =
            !is_mask_logic(*mask) && user->getParent() == mask->getParent();
        if (is_mask_logic(*user) || is_beside_source)
          continue;
        builder_.SetInsertPoint(user);
        use.set(builder_.CreateIsNeg(widened));
      }

    const auto logic =
        make_filter_range(wide_.keys(), [](Instruction *mask) { return is_mask_logic(*mask); });
    const SmallVector<Instruction *> replaced(logic);
    for (Instruction *mask : replaced)
      mask->dropAllReferences();
    for (Instruction *mask : replaced)
      mask->eraseFromParent();
  }

private:
  static Type *wide_type(const Value &mask) { return mask.getType()->getWithNewBitWidth(32); }

  Value *wide(Value *mask) {
    auto *instruction = dyn_cast<Instruction>(mask);
    return instruction ? wide_.lookup(instruction) : builder_.CreateSExt(mask, wide_type(*mask));
  }

  Value *widen(Instruction &mask) {
    const auto operand = [&](unsigned index) { return wide(mask.getOperand(index)); };
    if (!is_mask_logic(mask))
      return builder_.CreateSExt(&mask, wide_type(mask));
    if (isa<PHINode>(mask))
      return builder_.CreatePHI(wide_type(mask), mask.getNumOperands());
    if (isa<FreezeInst>(mask))
      return builder_.CreateFreeze(operand(0));
    if (auto *shuffle = dyn_cast<ShuffleVectorInst>(&mask))
      return builder_.CreateShuffleVector(operand(0), operand(1), shuffle->getShuffleMask());
    if (auto *logic = dyn_cast<BinaryOperator>(&mask))
      return builder_.CreateBinOp(logic->getOpcode(), operand(0), operand(1));
    Value *condition = mask.getOperand(0);
    return builder_.CreateSelect(is_mask(*condition) ? builder_.CreateIsNeg(operand(0)) : condition,
                                 operand(1), operand(2));
  }

  IRBuilder<> builder_;
  MapVector<Instruction *, Value *> wide_;
};

} // namespace

void keep_masks_wide(Function &function) {
  SmallVector<Instruction *> masks;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
    for (Instruction &instruction : *block)
      if (is_mask(instruction))
        masks.push_back(&instruction);
  Rewriter rewriter(function.getContext());
  for (Instruction *mask : masks)
    rewriter.add(*mask);
  rewriter.finish();
  for (Instruction &instruction : instructions(function))
    if (auto *test = dyn_cast<ICmpInst>(&instruction))
      fold_test(*test);
}

} // namespace scythe::cpu
