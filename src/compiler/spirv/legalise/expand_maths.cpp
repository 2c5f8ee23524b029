#include "compiler/spirv/legalise/expand_maths.hpp"

#include "compiler/common/call_library.hpp"
#include "compiler/spirv/legalise/rewrite.hpp"

#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

using namespace llvm;

namespace scythe::spirv {
namespace {

bool is_real(const Value *value) {
  return value->getType()->isFloatTy() || value->getType()->isDoubleTy();
}

Value *call_libm(Builder &builder, StringRef name, ArrayRef<Value *> arguments) {
  Type *real = arguments[0]->getType();
  return call_library(builder, name + (real->isFloatTy() ? "f" : ""), real, arguments);
}

Value *make_pair(Builder &builder, Type *type, Value *first, Value *second) {
  return builder.CreateInsertValue(builder.CreateInsertValue(PoisonValue::get(type), first, 0),
                                   second, 1);
}

/// libm gives the second result through a pointer.
Value *call_for_pair(Builder &builder, StringRef name, IntrinsicInst &call) {
  Type *type = call.getType()->getStructElementType(1);
  BasicBlock &start = call.getFunction()->getEntryBlock();
  Value *second = IRBuilder<>(&start, start.begin()).CreateAlloca(type);
  Value *first = call_libm(builder, name, {call.getArgOperand(0), second});
  return make_pair(builder, call.getType(), first, builder.CreateLoad(type, second));
}

Value *bits_of(Builder &builder, Value *real) {
  return builder.CreateBitCast(real, builder.getIntNTy(real->getType()->getPrimitiveSizeInBits()));
}

/// Each class is one or two ranges of bits.
Value *is_in_classes(Builder &builder, Value *x, FPClassTest classes) {
  const fltSemantics &format = x->getType()->getFltSemantics();
  const APInt normal = APFloat::getSmallestNormalized(format).bitcastToAPInt();
  const APInt infinity = APFloat::getInf(format).bitcastToAPInt();
  const APInt quiet = APFloat::getQNaN(format).bitcastToAPInt();
  const APInt sign = APInt::getSignMask(normal.getBitWidth());
  const APInt zero = APInt::getZero(normal.getBitWidth());
  const struct {
    FPClassTest positive, negative;
    APInt first, end;
  } ranges[] = {{fcPosZero, fcNegZero, zero, zero + 1},
                {fcPosSubnormal, fcNegSubnormal, zero + 1, normal},
                {fcPosNormal, fcNegNormal, normal, infinity},
                {fcPosInf, fcNegInf, infinity, infinity + 1},
                {fcSNan, fcSNan, infinity + 1, quiet},
                {fcQNan, fcQNan, quiet, sign}};

  Value *bits = bits_of(builder, x);
  Value *magnitude = builder.CreateAnd(bits, ~sign);
  Value *result = builder.getFalse();
  for (const auto &[positive, negative, first, end] : ranges) {
    if (!(classes & (positive | negative)))
      continue;
    Value *subject = classes & positive && classes & negative ? magnitude : bits;
    Value *offset =
        builder.CreateSub(subject, builder.getInt(classes & positive ? first : first | sign));
    result = builder.CreateOr(result, builder.CreateICmpULT(offset, builder.getInt(end - first)));
  }
  return result;
}

Value *saturate(Builder &builder, Value *x, Type *type, bool is_signed) {
  const unsigned bits = type->getIntegerBitWidth();
  const double limit = std::ldexp(1.0, static_cast<int>(bits) - is_signed);
  const auto bound = [&](Value *result, Value *is_beyond, const APInt &value) {
    return builder.CreateSelect(is_beyond, builder.getInt(value), result);
  };
  Value *result = is_signed ? builder.CreateFPToSI(x, type) : builder.CreateFPToUI(x, type);
  result = bound(result, builder.CreateFCmpOGE(x, ConstantFP::get(x->getType(), limit)),
                 is_signed ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits));
  result =
      bound(result, builder.CreateFCmpOLE(x, ConstantFP::get(x->getType(), is_signed ? -limit : 0)),
            is_signed ? APInt::getSignedMinValue(bits) : APInt::getZero(bits));
  return bound(result, builder.CreateFCmpUNO(x, x), APInt::getZero(bits));
}

/// Of IEEE 754-2019, where -0 is less than +0.
Value *extreme(Builder &builder, Value *x, Value *y, bool is_least, bool keeps_nan) {
  Value *result =
      builder.CreateBinaryIntrinsic(is_least ? Intrinsic::minnum : Intrinsic::maxnum, x, y);
  Value *merged = builder.CreateBinOp(is_least ? Instruction::Or : Instruction::And,
                                      bits_of(builder, x), bits_of(builder, y));
  result = builder.CreateSelect(builder.CreateFCmpOEQ(x, y),
                                builder.CreateBitCast(merged, x->getType()), result);
  return keeps_nan
             ? builder.CreateSelect(builder.CreateFCmpUNO(x, y), builder.CreateFAdd(x, y), result)
             : result;
}

Value *expand_intrinsic(Builder &builder, IntrinsicInst &call) {
  const Intrinsic::ID id = call.getIntrinsicID();
  Value *x = call.getArgOperand(0);
  if (id == Intrinsic::is_fpclass && (is_real(x) || x->getType()->is16bitFPTy()))
    return is_in_classes(
        builder, x,
        static_cast<FPClassTest>(cast<ConstantInt>(call.getArgOperand(1))->getZExtValue()));
  if (!is_real(x))
    return nullptr;
  const auto apply = [&](Intrinsic::ID function) {
    return builder.CreateUnaryIntrinsic(function, x);
  };

  switch (id) {
  case Intrinsic::frexp:
    return call_for_pair(builder, "frexp", call);
  case Intrinsic::modf:
    return call_for_pair(builder, "modf", call);
  case Intrinsic::sincos: {
    Value *sine = apply(Intrinsic::sin);
    return make_pair(builder, call.getType(), sine, apply(Intrinsic::cos));
  }
  case Intrinsic::lrint:
  case Intrinsic::llrint:
    return builder.CreateFPToSI(apply(Intrinsic::rint), call.getType());
  case Intrinsic::lround:
  case Intrinsic::llround:
    return builder.CreateFPToSI(apply(Intrinsic::round), call.getType());
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return saturate(builder, x, call.getType(), id == Intrinsic::fptosi_sat);
  case Intrinsic::minimum:
  case Intrinsic::maximum:
    return extreme(builder, x, call.getArgOperand(1), id == Intrinsic::minimum, true);
  case Intrinsic::minimumnum:
  case Intrinsic::maximumnum:
    return extreme(builder, x, call.getArgOperand(1), id == Intrinsic::minimumnum, false);
  case Intrinsic::tanh: {
    // PoCL's falls short of 1, even at infinity.
    Value *is_flat =
        builder.CreateFCmpOGT(apply(Intrinsic::fabs), ConstantFP::get(x->getType(), 20));
    Value *limit = builder.CreateCopySign(ConstantFP::get(x->getType(), 1), x);
    return builder.CreateSelect(is_flat, limit, builder.Insert(call.clone()));
  }
  case Intrinsic::canonicalize:
  case Intrinsic::arithmetic_fence:
    return x;
  default:
    return nullptr;
  }
}

/// PoCL loses the sign of a result that underflows. It is negative above each odd integer.
Value *sign_gamma(Builder &builder, Value *x, Value *gamma) {
  Value *half = builder.CreateFMul(x, ConstantFP::get(x->getType(), 0.5));
  Value *offset = builder.CreateFSub(half, builder.CreateUnaryIntrinsic(Intrinsic::rint, half));
  return builder.CreateSelect(builder.CreateFCmpOEQ(gamma, ConstantFP::getZero(x->getType())),
                              builder.CreateCopySign(gamma, offset), gamma);
}

Value *expand_libm(Builder &builder, CallInst &call) {
  const StringRef name = call.getCalledFunction()->getName();
  if (name == "sincos" || name == "sincosf") {
    Value *x = call.getArgOperand(0);
    builder.CreateStore(builder.CreateUnaryIntrinsic(Intrinsic::sin, x), call.getArgOperand(1));
    return builder.CreateStore(builder.CreateUnaryIntrinsic(Intrinsic::cos, x),
                               call.getArgOperand(2));
  }
  if (name == "tgamma" || name == "tgammaf")
    return sign_gamma(builder, call.getArgOperand(0), builder.Insert(call.clone()));
  // OpenCL leaves the result for zero and NaN to the device.
  if (name == "ilogb" || name == "ilogbf") {
    Value *x = call.getArgOperand(0);
    Value *exponent = builder.Insert(call.clone());
    return builder.CreateSelect(builder.CreateFCmpUEQ(x, ConstantFP::getZero(x->getType())),
                                builder.getInt32(INT32_MIN), exponent);
  }
  return nullptr;
}

Value *fuse(Builder &builder, Instruction &sum) {
  const bool subtracts = sum.getOpcode() == Instruction::FSub;
  for (const unsigned side : {0, 1}) {
    auto *product = dyn_cast<Instruction>(sum.getOperand(side));
    if (!product || product->getOpcode() != Instruction::FMul || !product->hasAllowContract())
      continue;
    const auto signed_as = [&](unsigned operand, Value *value) {
      return subtracts && operand == 1 ? builder.CreateFNeg(value) : value;
    };
    Value *factor = signed_as(side, product->getOperand(0));
    return builder.CreateFMA(factor, product->getOperand(1),
                             signed_as(1 - side, sum.getOperand(1 - side)));
  }
  return nullptr;
}

Value *expand(Builder &builder, Instruction &instruction) {
  if (auto *call = dyn_cast<IntrinsicInst>(&instruction))
    return call->arg_empty() ? nullptr : expand_intrinsic(builder, *call);
  if (auto *call = dyn_cast<CallInst>(&instruction))
    return call->getCalledFunction()->isDeclaration() ? expand_libm(builder, *call) : nullptr;
  if (!is_real(&instruction))
    return nullptr;
  if (instruction.getOpcode() == Instruction::FRem)
    return call_libm(builder, "fmod", {instruction.getOperand(0), instruction.getOperand(1)});
  const bool is_sum =
      instruction.getOpcode() == Instruction::FAdd || instruction.getOpcode() == Instruction::FSub;
  return is_sum && instruction.hasAllowContract() ? fuse(builder, instruction) : nullptr;
}

} // namespace

void expand_maths(Module &module) { rewrite_each(module, expand); }

} // namespace scythe::spirv
