#include "compiler/cpu/widen/collectives.hpp"

#include "compiler/common/scalar_bits.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/IR/IntrinsicsX86.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

Value *combine(IRBuilderBase &builder, Value *a, Value *b, abi::Combine operation, bool is_signed) {
  const bool is_real = a->getType()->isFPOrFPVectorTy();
  switch (operation) {
  case abi::Combine::add:
    return is_real ? builder.CreateFAdd(a, b) : builder.CreateAdd(a, b);
  case abi::Combine::multiply:
    return is_real ? builder.CreateFMul(a, b) : builder.CreateMul(a, b);
  case abi::Combine::min:
    return builder.CreateBinaryIntrinsic(is_real     ? Intrinsic::minnum
                                         : is_signed ? Intrinsic::smin
                                                     : Intrinsic::umin,
                                         a, b);
  case abi::Combine::max:
    return builder.CreateBinaryIntrinsic(is_real     ? Intrinsic::maxnum
                                         : is_signed ? Intrinsic::smax
                                                     : Intrinsic::umax,
                                         a, b);
  case abi::Combine::bit_and:
    return builder.CreateAnd(a, b);
  case abi::Combine::bit_or:
    return builder.CreateOr(a, b);
  case abi::Combine::bit_xor:
    return builder.CreateXor(a, b);
  }
  llvm_unreachable("unknown operation");
}

Constant *identity_of(Type *type, abi::Combine operation, bool is_signed) {
  const bool is_extreme = operation == abi::Combine::min || operation == abi::Combine::max;
  if (type->isFloatingPointTy()) {
    if (is_extreme)
      return ConstantFP::getQNaN(type);
    return operation == abi::Combine::add ? ConstantFP::getNegativeZero(type)
                                          : ConstantFP::get(type, 1);
  }
  const unsigned bits = type->getIntegerBitWidth();
  if (is_extreme) {
    const APInt highest = is_signed ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits);
    return ConstantInt::get(type, operation == abi::Combine::min ? highest : ~highest);
  }
  if (operation == abi::Combine::bit_and)
    return Constant::getAllOnesValue(type);
  return ConstantInt::get(type, operation == abi::Combine::multiply ? 1 : 0);
}

Value *permute(Emitter &out, Value *values, Value *sources) {
  auto &builder = out.builder;
  if (isa<ConstantData>(sources))
    return builder.CreateShuffleVector(values, values, builder.CreateAnd(sources, out.width - 1));

  // LLVM still folds these instructions to fixed shuffles if the sources turn out to be constant.
  sources = builder.CreateFreeze(sources);
  const unsigned count = out.isa.lanes_per_register(out.width, 4);
  const Intrinsic::ID instruction =
      count == 16 ? Intrinsic::x86_avx512_permvar_si_512 : Intrinsic::x86_avx2_permd;
  return out.by_register(count, [&](unsigned start) {
    Value *wanted = out.slice(sources, start, count);
    Value *wanted_register = builder.CreateAnd(wanted, out.width - count);
    Value *result = nullptr;
    for (unsigned from = 0; from < out.width; from += count) {
      Value *picked =
          builder.CreateIntrinsic(instruction, {out.slice(values, from, count), wanted});
      Value *is_here =
          builder.CreateICmpEQ(wanted_register, ConstantInt::get(wanted->getType(), from));
      result = result ? builder.CreateSelect(is_here, picked, result) : picked;
    }
    return result;
  });
}

Wide widen_shuffle(Emitter &out, CallInst &call) {
  auto &builder = out.builder;
  Value *values = builder.CreateFreeze(out.lanes(call.getArgOperand(0)));
  Value *source = call.getArgOperand(1);
  if (!out.shapes.of(source).is_uniform())
    return {.lanes = {permute(out, values, out.lanes(source))}};
  return {.first = builder.CreateExtractElement(
              values, builder.CreateAnd(out.first(source), out.width - 1))};
}

} // namespace

Value *reduce_lanes(Emitter &out, Value *values, abi::Combine operation, bool is_signed) {
  values =
      out.active_or(values, identity_of(values->getType()->getScalarType(), operation, is_signed));
  for (unsigned half = out.width / 2; half > 0; half /= 2)
    values = combine(out.builder, out.slice(values, 0, half), out.slice(values, half, half),
                     operation, is_signed);
  return out.builder.CreateExtractElement(values, std::uint64_t{0});
}

Wide widen_collective(Emitter &out, CallInst &call) {
  auto &builder = out.builder;
  const Builtin builtin = called_builtin(call).value();
  if (builtin == Builtin::shuffle)
    return widen_shuffle(out, call);
  Value *values = out.lanes(call.getArgOperand(0));
  if (builtin == Builtin::ballot)
    return {.first = builder.CreateZExt(out.bits(out.active_where(values)), call.getType())};
  const auto type = constant_argument<abi::Scalar>(call, 2);
  return {.first = to_bits(builder, reduce_lanes(out, from_bits(builder, values, type),
                                                 constant_argument<abi::Combine>(call, 1),
                                                 is_signed(type)))};
}

} // namespace scythe::cpu
