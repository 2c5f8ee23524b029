#include "compiler/spirv/legalise/expand_integers.hpp"

#include "compiler/spirv/legalise/rewrite.hpp"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/IntegerDivision.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

unsigned width_of(const Value *value) { return value->getType()->getIntegerBitWidth(); }
bool is_wide(const Value *value) { return value->getType()->isIntegerTy() && width_of(value) > 64; }
Constant *like(const Value *value, std::uint64_t number) {
  return ConstantInt::get(value->getType(), number, false, /*ImplicitTrunc=*/true);
}

Value *count_ones(Builder &builder, Value *x) {
  Value *count = builder.getInt64(0);
  for (unsigned start = 0; start < width_of(x); start += 64) {
    Value *limb = builder.CreateZExtOrTrunc(builder.CreateLShr(x, start), builder.getInt64Ty());
    count = builder.CreateAdd(count, builder.CreateUnaryIntrinsic(Intrinsic::ctpop, limb));
  }
  return builder.CreateZExtOrTrunc(count, x->getType());
}

Value *count_leading_zeros(Builder &builder, Value *x) {
  for (unsigned distance = 1; distance < width_of(x); distance *= 2)
    x = builder.CreateOr(x, builder.CreateLShr(x, distance));
  return count_ones(builder, builder.CreateNot(x));
}

/// Reverses the order of the fields of `unit` bits, by swapping ever larger neighbours.
Value *reverse(Builder &builder, Value *x, unsigned unit) {
  const unsigned width = std::max<unsigned>(PowerOf2Ceil(width_of(x)), 8);
  Value *bits = builder.CreateZExt(x, builder.getIntNTy(width));
  for (; unit < width; unit *= 2) {
    const APInt low = APInt::getSplat(width, APInt::getLowBitsSet(2 * unit, unit));
    Value *raised = builder.CreateShl(builder.CreateAnd(bits, low), unit);
    bits = builder.CreateOr(raised, builder.CreateAnd(builder.CreateLShr(bits, unit), low));
  }
  return builder.CreateTrunc(builder.CreateLShr(bits, width - width_of(x)), x->getType());
}

Value *funnel_shift(Builder &builder, IntrinsicInst &call, bool is_left) {
  const unsigned width = width_of(&call);
  Value *amount = call.getArgOperand(2);
  amount = isPowerOf2_32(width) ? builder.CreateAnd(amount, width - 1)
                                : builder.CreateURem(amount, like(amount, width));
  Value *rest = builder.CreateSub(like(amount, width - 1), amount);
  Value *high = builder.CreateShl(builder.CreateShl(call.getArgOperand(0), is_left ? 0 : 1),
                                  is_left ? amount : rest);
  Value *low = builder.CreateLShr(builder.CreateLShr(call.getArgOperand(1), is_left ? 1 : 0),
                                  is_left ? rest : amount);
  return builder.CreateOr(high, low);
}

/// The wrapped result, and whether it differs from the true one.
std::pair<Value *, Value *> checked(Builder &builder, BinaryOpIntrinsic &call) {
  Value *x = call.getLHS();
  Value *y = call.getRHS();
  Value *result = builder.CreateBinOp(call.getBinaryOp(), x, y);
  const bool adds = call.getBinaryOp() == Instruction::Add;
  if (call.getBinaryOp() == Instruction::Mul) {
    const auto extend = [&](Value *value) {
      return builder.CreateIntCast(value, builder.getIntNTy(2 * width_of(x)), call.isSigned());
    };
    Value *wide_x = extend(x);
    Value *exact = builder.CreateMul(wide_x, extend(y));
    return {result, builder.CreateICmpNE(exact, extend(result))};
  }
  if (!call.isSigned())
    return {result, adds ? builder.CreateICmpULT(result, x) : builder.CreateICmpULT(x, y)};
  Value *fell = builder.CreateICmpSLT(result, x);
  return {result, builder.CreateXor(fell, adds ? builder.CreateIsNeg(y)
                                               : builder.CreateICmpSGT(y, like(y, 0)))};
}

Value *expand_checked(Builder &builder, BinaryOpIntrinsic &call) {
  const auto [result, overflows] = checked(builder, call);
  if (isa<WithOverflowInst>(call))
    return builder.CreateInsertValue(
        builder.CreateInsertValue(PoisonValue::get(call.getType()), result, 0), overflows, 1);
  const unsigned width = width_of(result);
  Value *limit =
      call.isSigned()
          ? builder.CreateXor(builder.CreateAShr(result, width - 1), APInt::getSignMask(width))
          : builder.getInt(call.getBinaryOp() == Instruction::Add ? APInt::getAllOnes(width)
                                                                  : APInt::getZero(width));
  return builder.CreateSelect(overflows, limit, result);
}

Value *expand_intrinsic(Builder &builder, Instruction &instruction) {
  auto *call = dyn_cast<IntrinsicInst>(&instruction);
  if (!call || call->arg_empty())
    return nullptr;
  Value *x = call->getArgOperand(0);
  if (call->getIntrinsicID() == Intrinsic::ptrmask)
    return builder.CreatePtrAdd(
        x, builder.CreateNeg(builder.CreateAnd(builder.CreatePtrToInt(x, builder.getInt64Ty()),
                                               builder.CreateNot(call->getArgOperand(1)))));
  if (!x->getType()->isIntegerTy())
    return nullptr;
  if (auto *operation = dyn_cast<BinaryOpIntrinsic>(call))
    return expand_checked(builder, *operation);
  if (auto *choice = dyn_cast<MinMaxIntrinsic>(call))
    return builder.CreateSelect(builder.CreateICmp(choice->getPredicate(), x, choice->getRHS()), x,
                                choice->getRHS());
  if (auto *order = dyn_cast<CmpIntrinsic>(call)) {
    const auto test = [&](CmpInst::Predicate predicate) {
      return builder.CreateZExt(builder.CreateICmp(predicate, x, order->getRHS()), call->getType());
    };
    Value *is_greater = test(order->getGTPredicate());
    return builder.CreateSub(is_greater, test(order->getLTPredicate()));
  }

  const bool is_plain = is_plain_integer(x->getType());
  switch (call->getIntrinsicID()) {
  case Intrinsic::abs: {
    Value *negated = builder.CreateNeg(x);
    return builder.CreateSelect(builder.CreateIsNeg(x), negated, x);
  }
  case Intrinsic::bswap:
    return reverse(builder, x, 8);
  case Intrinsic::bitreverse:
    return reverse(builder, x, 1);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return funnel_shift(builder, *call, call->getIntrinsicID() == Intrinsic::fshl);
  case Intrinsic::ctpop:
    return is_plain ? nullptr : count_ones(builder, x);
  case Intrinsic::ctlz:
    return is_plain ? nullptr : count_leading_zeros(builder, x);
  case Intrinsic::cttz:
    return is_plain
               ? nullptr
               : count_ones(builder, builder.CreateNot(builder.CreateOr(x, builder.CreateNeg(x))));
  default:
    return nullptr;
  }
}

Value *scale(Builder &builder, Value *real, Value *exponent) {
  return builder.CreateLdexp(real, builder.CreateTrunc(exponent, builder.getInt32Ty()));
}

/// Keeps the top 64 bits, and in the last of them whether any lower one is set.
Value *unsigned_to_real(Builder &builder, Value *x, Type *real) {
  Value *high = builder.CreateLShr(x, 64);
  Value *shift = builder.CreateSub(like(x, width_of(x)), count_leading_zeros(builder, high));
  Value *top = builder.CreateLShr(x, shift);
  Value *is_inexact = builder.CreateICmpNE(builder.CreateShl(top, shift), x);
  top = builder.CreateTrunc(top, builder.getInt64Ty());
  top = builder.CreateOr(top, builder.CreateZExt(is_inexact, builder.getInt64Ty()));
  return scale(builder, builder.CreateUIToFP(top, real), shift);
}

Value *real_to_unsigned(Builder &builder, Value *x, Type *type) {
  Value *result = Constant::getNullValue(type);
  for (int start = (type->getIntegerBitWidth() - 1) / 64 * 64; start >= 0; start -= 64) {
    Value *limb =
        builder.CreateFPToUI(scale(builder, x, builder.getInt32(-start)), builder.getInt64Ty());
    x = builder.CreateFSub(
        x, scale(builder, builder.CreateUIToFP(limb, x->getType()), builder.getInt32(start)));
    result = builder.CreateOr(result, builder.CreateShl(builder.CreateZExt(limb, type), start));
  }
  return result;
}

Value *expand_conversion(Builder &builder, Instruction &instruction) {
  Type *type = instruction.getType();
  const auto negate_if = [&](Value *condition, Value *value) {
    Value *negated =
        value->getType()->isIntegerTy() ? builder.CreateNeg(value) : builder.CreateFNeg(value);
    return builder.CreateSelect(condition, negated, value);
  };
  if (isa<UIToFPInst, SIToFPInst>(instruction) && is_wide(instruction.getOperand(0))) {
    Value *x = instruction.getOperand(0);
    Value *is_negative = isa<SIToFPInst>(instruction) ? builder.CreateIsNeg(x) : builder.getFalse();
    return negate_if(is_negative, unsigned_to_real(builder, negate_if(is_negative, x), type));
  }
  if (isa<FPToUIInst, FPToSIInst>(instruction) && is_wide(&instruction)) {
    Value *x = instruction.getOperand(0);
    Value *is_negative = builder.CreateFCmpOLT(x, ConstantFP::getZero(x->getType()));
    return negate_if(is_negative, real_to_unsigned(builder, negate_if(is_negative, x), type));
  }
  return nullptr;
}

void expand_divisions(Function &function) {
  for (Instruction *instruction : to_vector(make_pointer_range(instructions(function)))) {
    if (!instruction->isIntDivRem() || !is_wide(instruction))
      continue;
    auto *division = cast<BinaryOperator>(instruction);
    if (division->getOpcode() == Instruction::UDiv || division->getOpcode() == Instruction::SDiv)
      expandDivision(division);
    else
      expandRemainder(division);
  }
}

} // namespace

void expand_integers(Module &module) {
  for_each(module, expand_divisions);
  rewrite_each(module, expand_conversion);
  rewrite_each(module, expand_intrinsic);
}

} // namespace scythe::spirv
