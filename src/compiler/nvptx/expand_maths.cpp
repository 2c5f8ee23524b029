#include "compiler/nvptx/expand_maths.hpp"

#include "compiler/nvptx/device_library.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownFPClass.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// Each has the name of its libm function.
constexpr Intrinsic::ID library_intrinsics[] = {
    Intrinsic::sin,    Intrinsic::cos,    Intrinsic::tan,   Intrinsic::asin,   Intrinsic::acos,
    Intrinsic::atan,   Intrinsic::atan2,  Intrinsic::sinh,  Intrinsic::cosh,   Intrinsic::tanh,
    Intrinsic::exp,    Intrinsic::exp2,   Intrinsic::exp10, Intrinsic::log,    Intrinsic::log2,
    Intrinsic::log10,  Intrinsic::pow,    Intrinsic::powi,  Intrinsic::ldexp,  Intrinsic::frexp,
    Intrinsic::modf,   Intrinsic::sincos, Intrinsic::lrint, Intrinsic::llrint, Intrinsic::lround,
    Intrinsic::llround};

constexpr Intrinsic::ID fast_intrinsics[] = {
    Intrinsic::sin,   Intrinsic::cos, Intrinsic::tan,  Intrinsic::exp,   Intrinsic::exp2,
    Intrinsic::exp10, Intrinsic::log, Intrinsic::log2, Intrinsic::log10, Intrinsic::pow};

std::string libm_name(StringRef base, const Type *real) {
  return (base + (real->isDoubleTy() ? "" : "f")).str();
}

/// Computes the 16-bit types as `float`.
Value *call_libm(IRBuilder<> &builder, StringRef base, Type *result, ArrayRef<Value *> operands) {
  const auto widened = [&](Type *type) {
    return type->is16bitFPTy() ? builder.getFloatTy() : type;
  };
  SmallVector<Value *> arguments;
  for (Value *operand : operands)
    arguments.push_back(builder.CreateFPCast(operand, widened(operand->getType())));
  Value *value =
      call_library(builder, libm_name(base, operands[0]->getType()), widened(result), arguments);
  return result->is16bitFPTy() ? builder.CreateFPTrunc(value, result) : value;
}

/// libm gives through pointers the last result of `frexp` and `modf`, and both of `sincos`.
Value *call_for_pair(IRBuilder<> &builder, StringRef base, IntrinsicInst &call) {
  Type *pair = call.getType();
  BasicBlock &start = call.getFunction()->getEntryBlock();
  Value *results = IRBuilder<>(&start, start.begin()).CreateAlloca(pair);
  Value *x = call.getArgOperand(0);
  Value *second = builder.CreateStructGEP(pair, results, 1);
  if (call.getIntrinsicID() == Intrinsic::sincos)
    call_libm(builder, base, builder.getVoidTy(), {x, results, second});
  else
    builder.CreateStore(call_libm(builder, base, x->getType(), {x, second}), results);
  return builder.CreateLoad(pair, results);
}

Value *expand_intrinsic(IRBuilder<> &builder, IntrinsicInst &call) {
  const Intrinsic::ID id = call.getIntrinsicID();
  const StringRef base = Intrinsic::getBaseName(id).substr(std::size("llvm"));
  const SmallVector<Value *> operands(call.args());
  if (call.getType()->isStructTy())
    return call_for_pair(builder, base, call);
  if (!call.getType()->isFloatTy() || !is_contained(fast_intrinsics, id) || !call.hasApproxFunc())
    return call_libm(builder, base, call.getType(), operands);
  const bool is_plain_power =
      id == Intrinsic::pow &&
      computeKnownFPClass(operands[0], call.getDataLayout()).isKnownNever(fcNegative);
  return call_libm(builder, ("__scythe_fast_" + (is_plain_power ? "powr" : base)).str(),
                   call.getType(), operands);
}

/// Fuses 1 / sqrt(x) where contraction is allowed. The instruction is within 2 ulp, as `rsqrt` must
/// be.
Value *fuse_reciprocal_root(IRBuilder<> &builder, Instruction &quotient) {
  using namespace PatternMatch;
  const auto may_fuse = [](const Value *value) {
    const auto *operation = cast<FPMathOperator>(value);
    return operation->hasAllowContract() || operation->hasApproxFunc();
  };
  Value *x = nullptr;
  if (!quotient.getType()->isFloatTy() ||
      !match(&quotient, m_FDiv(m_FPOne(), m_Sqrt(m_Value(x)))) || !may_fuse(&quotient) ||
      !may_fuse(quotient.getOperand(1)))
    return nullptr;
  return builder.CreateIntrinsic(Intrinsic::nvvm_rsqrt_approx_f, x);
}

/// The `half` that `value` is an exact widening of, or null.
Value *as_half(IRBuilder<> &builder, Value *value) {
  if (auto *constant = dyn_cast<ConstantFP>(value))
    return ConstantFP::isValueValidForType(builder.getHalfTy(), constant->getValue())
               ? builder.CreateFPTrunc(constant, builder.getHalfTy())
               : nullptr;
  if (auto *negation = dyn_cast<UnaryOperator>(value)) {
    Value *operand = as_half(builder, negation->getOperand(0));
    return operand ? builder.CreateFNeg(operand) : nullptr;
  }
  auto *widening = dyn_cast<FPExtInst>(value);
  return widening && widening->getSrcTy()->isHalfTy() ? widening->getOperand(0) : nullptr;
}

/// `fma` on halves goes through `double` to be correctly rounded, which one instruction is too.
Value *narrow_fma(IRBuilder<> &builder, FPTruncInst &result) {
  auto *sum = dyn_cast<IntrinsicInst>(result.getOperand(0));
  if (!result.getType()->isHalfTy() || !sum || sum->getIntrinsicID() != Intrinsic::fma ||
      !sum->getType()->isDoubleTy())
    return nullptr;
  SmallVector<Value *, 3> halves;
  for (Value *operand : sum->args())
    halves.push_back(as_half(builder, operand));
  return is_contained(halves, nullptr) ? nullptr
                                       : builder.CreateFMA(halves[0], halves[1], halves[2]);
}

Value *expand(Instruction &instruction) {
  IRBuilder<> builder(&instruction);
  const auto is_real = [&] {
    const Type *type = instruction.getOperand(0)->getType();
    return type->is16bitFPTy() || type->isFloatTy() || type->isDoubleTy();
  };
  // LLVM would subtract a rounded product, which is not exact.
  if (instruction.getOpcode() == Instruction::FRem && is_real())
    return call_libm(builder, "fmod", instruction.getType(),
                     {instruction.getOperand(0), instruction.getOperand(1)});
  if (auto *call = dyn_cast<IntrinsicInst>(&instruction);
      call && is_library_maths(*call) && is_real())
    return expand_intrinsic(builder, *call);
  if (auto *narrowing = dyn_cast<FPTruncInst>(&instruction))
    return narrow_fma(builder, *narrowing);
  return fuse_reciprocal_root(builder, instruction);
}

} // namespace

bool is_library_maths(const IntrinsicInst &call) {
  return is_contained(library_intrinsics, call.getIntrinsicID());
}

void expand_maths(Module &module) {
  for (Function &function : module)
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (Value *replacement = expand(instruction)) {
        instruction.replaceAllUsesWith(replacement);
        instruction.eraseFromParent();
      }
}

} // namespace scythe::nvptx
