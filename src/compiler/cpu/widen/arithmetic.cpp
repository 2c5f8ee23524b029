#include "compiler/cpu/widen/arithmetic.hpp"

#include "compiler/cpu/structured.hpp"
#include "compiler/cpu/widen/lane_by_lane.hpp"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/KnownBits.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

Value *scalar_if_uniform(Emitter &out, Value *value) {
  return out.shapes.of(value).is_uniform() ? out.first(value) : out.lanes(value);
}

Value *widen_plainly(Emitter &out, Instruction &instruction) {
  const bool mixes_scalars = isa<GetElementPtrInst>(instruction);
  Instruction *result = out.copy(instruction, [&](Value *operand) {
    return mixes_scalars ? scalar_if_uniform(out, operand) : out.lanes(operand);
  });
  result->mutateType(out.vector_of(instruction.getType()));
  // What is made of lane ids alone is constant, and a shuffle by it needs no search.
  Constant *folded = ConstantFoldInstruction(result, instruction.getDataLayout());
  return folded ? static_cast<Value *>(folded) : result;
}

/// x86 has no vector division of integers, but a `double` holds the quotient of two 32-bit numbers
/// precisely enough to truncate, and a `float` that of 16-bit ones. Neither traps. The divisor may
/// be a scalar.
Value *divide_as_reals(Emitter &out, Value *dividend, Value *divisor, bool is_signed,
                       bool wants_remainder) {
  auto &builder = out.builder;
  Type *type = dividend->getType();
  const bool is_long = type->getScalarSizeInBits() > 16;
  Type *real = is_long ? builder.getDoubleTy() : builder.getFloatTy();
  const auto to_real = [&](Value *number) {
    return builder.CreateCast(is_signed ? Instruction::SIToFP : Instruction::UIToFP, number,
                              number->getType()->getWithNewType(real));
  };
  Value *ratio = nullptr;
  if (divisor->getType()->isVectorTy()) {
    ratio = builder.CreateFDiv(to_real(dividend), to_real(divisor));
  } else {
    // The excess outweighs both roundings, and is too small to reach the next whole number.
    Value *just_over_one = ConstantFP::get(real, 1 + (is_long ? 0x1p-48 : 0x1p-20));
    ratio = builder.CreateFMul(to_real(dividend),
                               out.splat(builder.CreateFDiv(just_over_one, to_real(divisor))));
    divisor = out.splat(divisor);
  }
  Value *quotient =
      builder.CreateCast(is_signed ? Instruction::FPToSI : Instruction::FPToUI, ratio, type);
  return wants_remainder ? builder.CreateSub(dividend, builder.CreateMul(quotient, divisor))
                         : quotient;
}

Value *widen_division(Emitter &out, Instruction &division) {
  auto &builder = out.builder;
  if (isa<ConstantInt>(division.getOperand(1)) && isSafeToSpeculativelyExecute(&division))
    return widen_plainly(out, division);
  const unsigned opcode = division.getOpcode();
  const bool wants_remainder = opcode == Instruction::SRem || opcode == Instruction::URem;
  Value *dividend = out.lanes(division.getOperand(0));
  Value *divisor = scalar_if_uniform(out, division.getOperand(1));
  Type *type = dividend->getType();
  if (type->getScalarSizeInBits() <= 32) {
    // AVX2 converts only signed numbers in one instruction.
    const bool is_signed = opcode == Instruction::SDiv || opcode == Instruction::SRem ||
                           all_of(division.operands(), [&](Value *operand) {
                             return isKnownNonNegative(operand, division.getDataLayout());
                           });
    return divide_as_reals(out, dividend, divisor, is_signed, wants_remainder);
  }

  // Wide operands are nearly always sizes and ids that are small.
  Value *is_large =
      builder.CreateICmpUGT(builder.CreateOr(dividend, out.lanes(division.getOperand(1))),
                            ConstantInt::get(type, maxIntN(32)));
  const auto narrow = [&](Value *number) {
    return builder.CreateTrunc(number, number->getType()->getWithNewBitWidth(32));
  };
  const auto divide_small = [&] {
    Value *narrow_dividend = narrow(dividend);
    return builder.CreateZExt(divide_as_reals(out, narrow_dividend, narrow(divisor),
                                              /*is_signed=*/true, wants_remainder),
                              type);
  };
  return emit_if(builder, builder.CreateNot(out.any(out.active_where(is_large))), divide_small,
                 [&] { return emit_lane_by_lane(out, division).front(); });
}

/// Ids are `size_t`, but mostly known to be small, or not to wrap round within a vector. Then
/// 32-bit lanes will do, which take half as many instructions.
Value *compare_id(Emitter &out, CmpInst::Predicate predicate, Value *id, Value *bound) {
  auto &builder = out.builder;
  const Shape shape = out.shapes.of(id);
  if (!id->getType()->isIntegerTy(64) || !shape.exact || !out.shapes.of(bound).is_uniform())
    return nullptr;
  Type *narrow = builder.getInt32Ty();
  const auto lanes_from = [&](Value *start) {
    return out.spread(builder.CreateTrunc(start, narrow), *shape.stride);
  };
  const auto at_most = [&](Value *number, std::uint64_t limit) {
    return builder.CreateTrunc(
        builder.CreateBinaryIntrinsic(Intrinsic::umin, number, builder.getInt64(limit)), narrow);
  };
  const bool is_signed = CmpInst::isSigned(predicate);
  const DataLayout &layout = builder.GetInsertBlock()->getDataLayout();
  if (!is_signed && computeKnownBits(id, layout).countMaxActiveBits() <= 31) {
    Value *ids = lanes_from(out.first(id));
    return builder.CreateICmp(predicate, ids, out.splat(at_most(out.first(bound), 1U << 31)));
  }
  if (*shape.stride <= 0 || shape.varying_bits(out.width).value_or(64) > 30)
    return nullptr;
  // Measures both from lane 0.
  Value *is_past = builder.CreateICmp(is_signed ? CmpInst::ICMP_SGT : CmpInst::ICMP_UGT,
                                      out.first(id), out.first(bound));
  Value *distance = at_most(builder.CreateSub(out.first(bound), out.first(id)), 1U << 30);
  return builder.CreateICmp(
      ICmpInst::getSignedPredicate(predicate), lanes_from(builder.getInt64(0)),
      out.splat(builder.CreateSelect(is_past, Constant::getAllOnesValue(narrow), distance)));
}

Value *widen_comparison(Emitter &out, ICmpInst &compare) {
  Value *left = compare.getOperand(0);
  Value *right = compare.getOperand(1);
  Value *narrowed = out.shapes.of(left).is_uniform()
                        ? compare_id(out, compare.getSwappedPredicate(), right, left)
                        : compare_id(out, compare.getPredicate(), left, right);
  return narrowed ? narrowed : widen_plainly(out, compare);
}

Leaves widen_select(Emitter &out, SelectInst &select) {
  Value *condition = scalar_if_uniform(out, select.getCondition());
  Leaves results;
  for (auto [yes, no] : zip(out.leaves(select.getTrueValue()), out.leaves(select.getFalseValue())))
    results.push_back(out.builder.CreateSelect(condition, yes, no));
  return results;
}

/// Where a member of a composite starts among its leaves, if that is a constant.
std::optional<unsigned> member_position(const Instruction &access) {
  Type *whole = access.getOperand(0)->getType();
  if (const auto *extract = dyn_cast<ExtractValueInst>(&access))
    return leaves_before(whole, extract->getIndices(), access.getDataLayout());
  if (const auto *insert = dyn_cast<InsertValueInst>(&access))
    return leaves_before(whole, insert->getIndices(), access.getDataLayout());
  if (!isa<ExtractElementInst, InsertElementInst>(access))
    return std::nullopt;
  const auto *index = dyn_cast<ConstantInt>(access.getOperand(access.getNumOperands() - 1));
  if (!index || index->uge(cast<FixedVectorType>(whole)->getNumElements()))
    return std::nullopt;
  return index->getZExtValue();
}

Leaves widen_member_access(Emitter &out, Instruction &access, unsigned position) {
  Leaves whole = out.leaves(access.getOperand(0));
  if (isa<ExtractValueInst, ExtractElementInst>(access))
    return Leaves(ArrayRef(whole).slice(
        position, leaves_of(access.getType(), access.getDataLayout()).size()));
  copy(out.leaves(access.getOperand(1)), whole.begin() + position);
  return whole;
}

} // namespace

Leaves widen_arithmetic(Emitter &out, Instruction &instruction) {
  if (const std::optional<unsigned> position = member_position(instruction))
    return widen_member_access(out, instruction, *position);
  if (auto *select = dyn_cast<SelectInst>(&instruction);
      select && !is_composite(select->getCondition()->getType()))
    return widen_select(out, *select);
  if (auto *compare = dyn_cast<ICmpInst>(&instruction); compare && !has_composites(instruction))
    return {widen_comparison(out, *compare)};
  if (isa<FreezeInst>(instruction))
    return to_vector<1>(map_range(out.leaves(instruction.getOperand(0)),
                                  [&](Value *leaf) { return out.builder.CreateFreeze(leaf); }));

  if (has_composites(instruction) || instruction.getOpcode() == Instruction::FRem)
    return serialise(out, instruction,
                     Twine("the operation '") + instruction.getOpcodeName() + "'");
  return {instruction.isIntDivRem() ? widen_division(out, instruction)
                                    : widen_plainly(out, instruction)};
}

} // namespace scythe::cpu
