#include "compiler/spirv/legalise/soften_short_floats.hpp"

#include "compiler/common/call_library.hpp"
#include "compiler/spirv/legalise/rewrite.hpp"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

bool is_short(const Value *value) { return value->getType()->is16bitFPTy(); }

StringRef name_of(const Type *real) {
  return real->isHalfTy()     ? "half"
         : real->isBFloatTy() ? "bfloat"
         : real->isFloatTy()  ? "float"
                              : "double";
}

Value *widen(Builder &builder, Value *value) {
  if (!is_short(value))
    return value;
  return call_library(builder, "__scythe_spirv_" + name_of(value->getType()) + "_to_float",
                      builder.getFloatTy(), builder.CreateBitCast(value, builder.getInt16Ty()));
}

Value *narrow(Builder &builder, Value *value, Type *type) {
  if (!type->is16bitFPTy())
    return value;
  return builder.CreateBitCast(
      call_library(builder, "__scythe_spirv_" + name_of(value->getType()) + "_to_" + name_of(type),
                   builder.getInt16Ty(), value),
      type);
}

bool computes(const Instruction &instruction) {
  if (const auto *call = dyn_cast<IntrinsicInst>(&instruction))
    return call->getIntrinsicID() != Intrinsic::is_fpclass && !call->getType()->isStructTy();
  return isa<BinaryOperator, UnaryOperator, FCmpInst, CastInst>(instruction) &&
         !isa<BitCastInst>(instruction);
}

Value *soften(Builder &builder, Instruction &instruction) {
  if (!computes(instruction) ||
      !(is_short(&instruction) || any_of(instruction.operand_values(), is_short)))
    return nullptr;
  Type *type = instruction.getType();
  Value *first = instruction.getOperand(0);
  if (isa<FPExtInst>(instruction))
    return builder.CreateFPExt(widen(builder, first), type);
  if (isa<FPTruncInst>(instruction))
    return first->getType()->getPrimitiveSizeInBits() <= 64 ? narrow(builder, first, type)
                                                            : nullptr;

  Type *wide = type->is16bitFPTy() ? builder.getFloatTy() : type;
  if (auto *call = dyn_cast<IntrinsicInst>(&instruction)) {
    SmallVector<Value *> arguments;
    for (Value *argument : call->args())
      arguments.push_back(widen(builder, argument));
    return narrow(builder, builder.CreateIntrinsic(wide, call->getIntrinsicID(), arguments), type);
  }
  Instruction *copy = instruction.clone();
  copy->mutateType(wide);
  for (Use &operand : copy->operands())
    operand.set(widen(builder, operand));
  return narrow(builder, builder.Insert(copy), type);
}

} // namespace

void soften_short_floats(Module &module) { rewrite_each(module, soften); }

} // namespace scythe::spirv
