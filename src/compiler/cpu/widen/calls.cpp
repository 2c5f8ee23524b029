#include "compiler/cpu/widen/calls.hpp"

#include "compiler/cpu/widen/lane_by_lane.hpp"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/VectorTypeUtils.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// What we take from glibc's libmvec, which has had them since 2.35 for `float` and `double`.
constexpr StringLiteral libmvec_functions[] = {
    "acos", "acosh", "asin",  "asinh", "atan",  "atan2", "atanh", "cbrt", "cosh", "erf",
    "erfc", "expm1", "hypot", "log10", "log1p", "pow",   "sinh",  "tan",  "tanh"};

/// The name of the `double` function that `call` is a form of, if libmvec has it.
std::optional<StringRef> libmvec_name(const CallInst &call) {
  const StringRef name = maths_name(call);
  return is_contained(libmvec_functions, name) ? std::optional(name) : std::nullopt;
}

Value *call_libmvec(Emitter &out, CallInst &call, StringRef name) {
  Type *type = call.getType();
  const unsigned size = type->getPrimitiveSizeInBits() / 8;
  const unsigned count = out.isa.lanes_per_register(out.width, size);
  const std::string symbol =
      ("_ZGV" + Twine(count * size == 64 ? "e" : "d") + "N" + Twine(count) +
       std::string(call.arg_size(), 'v') + "_" + name + (size == 4 ? "f" : ""))
          .str();
  Type *vector = FixedVectorType::get(type, count);
  Module &module = *call.getModule();
  FunctionCallee callee = module.getOrInsertFunction(
      symbol, FunctionType::get(vector, SmallVector<Type *>(call.arg_size(), vector), false));
  auto &declaration = *cast<Function>(callee.getCallee());
  declaration.setDoesNotAccessMemory();
  declaration.setDoesNotThrow();
  declaration.setWillReturn();

  // An unusual value in an idle lane would send the whole call down its slow path.
  Leaves arguments;
  for (Value *argument : call.args())
    arguments.push_back(
        out.active_or(out.lanes(argument), ConstantFP::get(type, name == "acosh" ? 2 : 0.5)));
  return out.by_register(count, [&](unsigned start) {
    Leaves parts;
    for (Value *argument : arguments)
      parts.push_back(out.slice(argument, start, count));
    return out.builder.CreateCall(callee, parts);
  });
}

bool is_vector_intrinsic(Intrinsic::ID id) {
  switch (id) {
  // LLVM would unroll these into a library call for every lane, active or not.
  case Intrinsic::frexp:
  case Intrinsic::ldexp:
  case Intrinsic::llround:
  case Intrinsic::lround:
  case Intrinsic::modf:
  case Intrinsic::sincos:
    return false;
  case Intrinsic::sadd_with_overflow:
  case Intrinsic::uadd_with_overflow:
  case Intrinsic::ssub_with_overflow:
  case Intrinsic::usub_with_overflow:
  case Intrinsic::smul_with_overflow:
  case Intrinsic::umul_with_overflow:
    return true;
  default:
    return isTriviallyVectorizable(id);
  }
}

std::optional<Leaves> call_vector_intrinsic(Emitter &out, CallInst &call) {
  const Intrinsic::ID id = call.getIntrinsicID();
  SmallVector<Value *> arguments;
  for (auto [index, argument] : enumerate(call.args())) {
    const bool stays_scalar = isVectorIntrinsicWithScalarOpAtArg(id, index, nullptr);
    if (is_composite(argument->getType()) ||
        (stays_scalar && !out.shapes.of(argument).is_uniform()))
      return std::nullopt;
    arguments.push_back(stays_scalar ? out.first(argument) : out.lanes(argument));
  }
  Type *type = toVectorizedTy(call.getType(), ElementCount::getFixed(out.width));
  Value *result = out.builder.CreateIntrinsic(
      type, id, arguments, isa<FPMathOperator>(call) ? FMFSource(&call) : FMFSource());
  if (!type->isStructTy())
    return Leaves{result};
  return Leaves{out.builder.CreateExtractValue(result, 0),
                out.builder.CreateExtractValue(result, 1)};
}

/// Done again as scalars, it needs no vectors of 64-bit lanes.
bool is_address_arithmetic(const Instruction &step) {
  return isa<CastInst, BinaryOperator, GetElementPtrInst>(step) && !step.isIntDivRem() &&
         (step.getType()->isPointerTy() || step.getType()->isIntegerTy(64)) &&
         !step.getOperand(0)->getType()->isVectorTy();
}

/// The lanes' addresses are mostly near each other, so the two ends stand for them all.
void prefetch_ends(Emitter &out, CallInst &call) {
  Value *address = call.getArgOperand(0);
  for (const unsigned lane : {0U, out.width - 1})
    out.copy(call, [&](Value *operand) {
      if (operand != address)
        return operand;
      return out.builder.CreateFreeze(one_lane(out, address, lane, is_address_arithmetic));
    });
}

} // namespace

StringRef maths_name(const CallInst &call) {
  if (!call.getType()->isFloatTy() && !call.getType()->isDoubleTy())
    return {};
  const Function &callee = *call.getCalledFunction();
  StringRef name = callee.getName();
  if (callee.isIntrinsic())
    name = Intrinsic::getBaseName(callee.getIntrinsicID()).drop_front(strlen("llvm."));
  else if (!callee.isDeclaration() || (call.getType()->isFloatTy() && !name.consume_back("f")))
    return {};
  return name;
}

bool has_vector_form(const CallInst &call) {
  return libmvec_name(call) || is_vector_intrinsic(call.getIntrinsicID()) ||
         call.getIntrinsicID() == Intrinsic::prefetch || isa<AssumeInst>(call);
}

Leaves widen_call(Emitter &out, CallInst &call) {
  if (const std::optional<StringRef> name = libmvec_name(call))
    return {call_libmvec(out, call, *name)};
  if (is_vector_intrinsic(call.getIntrinsicID()))
    if (std::optional<Leaves> result = call_vector_intrinsic(out, call))
      return *result;
  if (call.getIntrinsicID() == Intrinsic::prefetch) {
    prefetch_ends(out, call);
    return {};
  }
  // Unrolling leaves these behind.
  if (isa<AssumeInst>(call))
    return {};
  if (call.hasFnAttr(Attribute::Cold))
    return emit_lane_by_lane(out, call);
  if (std::optional<Leaves> result = call_form(out, call))
    return *result;
  return serialise(out, call, "a call to '" + demangle(call.getCalledFunction()->getName()) + "'");
}

} // namespace scythe::cpu
