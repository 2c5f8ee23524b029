#include "compiler/spirv/legalise/widen_integers.hpp"

#include "compiler/spirv/legalise/rewrite.hpp"

#include <bit>

using namespace llvm;

namespace scythe::spirv {
namespace {

Type *carrier_of(Type *type) {
  return type->isIntegerTy() ? type->getWithNewBitWidth(carrier_bits(type->getIntegerBitWidth()))
                             : type;
}

bool is_odd(const Value *value) { return carrier_of(value->getType()) != value->getType(); }

Value *widen(Builder &builder, Value *value, bool is_signed) {
  if (!is_odd(value))
    return value;
  Value *wide = builder.CreateZExt(value, carrier_of(value->getType()));
  const unsigned spare =
      wide->getType()->getIntegerBitWidth() - value->getType()->getIntegerBitWidth();
  return is_signed ? builder.CreateAShr(builder.CreateShl(wide, spare), spare) : wide;
}

Value *narrow(Builder &builder, Value *wide, Type *type) {
  if (wide->getType() == type)
    return wide;
  const APInt mask =
      APInt::getLowBitsSet(wide->getType()->getIntegerBitWidth(), type->getIntegerBitWidth());
  return builder.CreateTrunc(builder.CreateAnd(wide, mask), type);
}

/// Visits the address, the type, the alignment and the first bit of each piece.
void for_each_piece(Builder &builder, Instruction &access,
                    function_ref<void(Value *, Type *, Align, unsigned)> visit) {
  const unsigned bytes = divideCeil(getLoadStoreType(&access)->getIntegerBitWidth(), 8);
  for (unsigned offset = 0, size = 0; offset < bytes; offset += size) {
    size = std::bit_floor(std::min(bytes - offset, 8U));
    visit(
        builder.CreateInBoundsPtrAdd(getLoadStorePointerOperand(&access), builder.getInt64(offset)),
        builder.getIntNTy(8 * size), commonAlignment(getLoadStoreAlignment(&access), offset),
        8 * offset);
  }
}

Value *split_access(Builder &builder, Instruction &access) {
  Type *type = getLoadStoreType(&access);
  if (!type->isIntegerTy() || is_plain_integer(type))
    return nullptr;
  Type *carrier = carrier_of(type);
  if (auto *store = dyn_cast<StoreInst>(&access)) {
    Value *whole = widen(builder, store->getValueOperand(), false);
    for_each_piece(
        builder, access, [&](Value *address, Type *piece, Align alignment, unsigned bit) {
          builder.CreateAlignedStore(builder.CreateTrunc(builder.CreateLShr(whole, bit), piece),
                                     address, alignment, access.isVolatile());
        });
    return whole;
  }
  Value *whole = Constant::getNullValue(carrier);
  for_each_piece(builder, access, [&](Value *address, Type *piece, Align alignment, unsigned bit) {
    Value *part = builder.CreateAlignedLoad(piece, address, alignment, access.isVolatile());
    whole = builder.CreateOr(whole, builder.CreateShl(builder.CreateZExt(part, carrier), bit));
  });
  return narrow(builder, whole, type);
}

/// What SPIR-V can do with its Booleans.
bool is_logical(const Instruction &instruction) {
  const Type *operand = instruction.getOperand(0)->getType();
  const Type *result = instruction.getType();
  if (isa<TruncInst>(instruction))
    return result->isIntegerTy(1) && is_plain_integer(operand);
  const auto *comparison = dyn_cast<ICmpInst>(&instruction);
  return operand->isIntegerTy(1) &&
         (instruction.isBitwiseLogicOp() || (comparison && comparison->isEquality()) ||
          (isa<ZExtInst>(instruction) && is_plain_integer(result)));
}

Value *widen_cast(Builder &builder, CastInst &cast) {
  const bool is_signed = isa<SExtInst, SIToFPInst>(cast);
  Value *source = widen(builder, cast.getOperand(0), is_signed);
  Type *target = carrier_of(cast.getDestTy());
  return narrow(builder,
                cast.isIntegerCast() ? builder.CreateIntCast(source, target, is_signed)
                                     : builder.CreateCast(cast.getOpcode(), source, target),
                cast.getDestTy());
}

Value *widen_operation(Builder &builder, Instruction &instruction) {
  if (isa<LoadInst, StoreInst>(instruction))
    return split_access(builder, instruction);
  if (!isa<BinaryOperator, ICmpInst, CastInst>(instruction) || is_logical(instruction))
    return nullptr;
  Value *x = instruction.getOperand(0);
  if (auto *cast = dyn_cast<CastInst>(&instruction))
    return is_odd(x) || is_odd(cast) ? widen_cast(builder, *cast) : nullptr;
  if (!is_odd(x))
    return nullptr;

  const auto *comparison = dyn_cast<ICmpInst>(&instruction);
  const bool is_signed =
      comparison ? comparison->isSigned()
                 : is_contained({Instruction::SDiv, Instruction::SRem, Instruction::AShr},
                                instruction.getOpcode());
  Value *left = widen(builder, x, is_signed);
  Value *right = widen(builder, instruction.getOperand(1), is_signed && !instruction.isShift());
  if (comparison)
    return builder.CreateICmp(comparison->getPredicate(), left, right);
  return narrow(builder,
                builder.CreateBinOp(cast<BinaryOperator>(instruction).getOpcode(), left, right),
                x->getType());
}

} // namespace

void widen_integers(Module &module) { rewrite_each(module, widen_operation); }

} // namespace scythe::spirv
