#include "compiler/cpu/widen/strides.hpp"

using namespace llvm;

namespace scythe::cpu {
namespace {

/// Applies `instruction` to one lane, which may be inactive: so it must neither trap nor give
/// poison, and it takes the instruction's flags as telling what kind of operation it is.
Value *apply(Emitter &out, Instruction &instruction, Value *left) {
  auto &builder = out.builder;
  const auto *disjoint = dyn_cast<PossiblyDisjointInst>(&instruction);
  if (disjoint && disjoint->isDisjoint())
    return builder.CreateAdd(left, out.first(instruction.getOperand(1)));
  if (extends_sign(instruction))
    return builder.CreateSExt(left, instruction.getType());

  Instruction *result = out.copy(instruction, [&](Value *operand) { return out.first(operand); });
  result->setOperand(0, left);
  result->dropPoisonGeneratingAnnotations();
  result->dropUBImplyingAttrsAndMetadata();
  if (instruction.isIntDivRem()) {
    // Dividing the least integer by -1 traps. The test below rejects every divisor that this
    // alters.
    const IRBuilderBase::InsertPointGuard restore(builder);
    builder.SetInsertPoint(result);
    result->setOperand(0, builder.CreateFreeze(left));
    result->setOperand(1, builder.CreateBinaryIntrinsic(Intrinsic::smax, result->getOperand(1),
                                                        ConstantInt::get(result->getType(), 1)));
  }
  return result;
}

Value *test_guess(Emitter &out, Instruction &instruction, Guess guess, Value *first_result) {
  auto &builder = out.builder;
  Value *last_lane = builder.getInt64(out.width - 1);
  Value *first = out.first(instruction.getOperand(0));
  const std::int64_t stride = out.shapes.of(instruction.getOperand(0)).stride.value();
  Value *last = out.advance(first, stride, last_lane);

  Value *holds = builder.getTrue();
  if (guess.wrap != Guess::Wrap::allowed) {
    const auto in_order =
        guess.wrap == Guess::Wrap::not_signed ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE;
    holds = stride > 0 ? builder.CreateICmp(in_order, first, last)
                       : builder.CreateICmp(in_order, last, first);
  }
  if (guess.ends_agree) {
    Value *expected =
        out.advance(first_result, out.shapes.of(&instruction).stride.value(), last_lane);
    holds = builder.CreateAnd(holds, builder.CreateICmpEQ(apply(out, instruction, last), expected));
  }
  if (instruction.isIntDivRem())
    holds =
        builder.CreateAnd(holds, builder.CreateICmpSGT(out.first(instruction.getOperand(1)),
                                                       Constant::getNullValue(first->getType())));
  return holds;
}

} // namespace

Wide emit_stride(Emitter &out, Instruction &instruction) {
  Wide result{.first = apply(out, instruction, out.first(instruction.getOperand(0)))};
  if (out.shapes.of(&instruction).exact)
    return result;
  const Guess guess = out.shapes.guess_of(instruction);
  result.holds =
      guess.is_needed() ? test_guess(out, instruction, guess, result.first) : out.builder.getTrue();
  // Where an operand's guess failed, what was computed from it may be poison.
  for (Value *operand : instruction.operands())
    result.holds = out.both(out.holds(operand), result.holds);
  return result;
}

} // namespace scythe::cpu
