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
/// precisely enough to truncate, and a `float` that of 16-bit ones. Neither traps.
Value *divide_as_reals(Emitter &out, unsigned opcode, Value *dividend, Value *divisor) {
  auto &builder = out.builder;
  Type *type = dividend->getType();
  Type *real = type->getWithNewType(type->getScalarSizeInBits() > 16 ? builder.getDoubleTy()
                                                                     : builder.getFloatTy());
  const bool is_signed = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  const auto to_real = is_signed ? Instruction::SIToFP : Instruction::UIToFP;
  Value *ratio = builder.CreateFDiv(builder.CreateCast(to_real, dividend, real),
                                    builder.CreateCast(to_real, divisor, real));
  Value *quotient =
      builder.CreateCast(is_signed ? Instruction::FPToSI : Instruction::FPToUI, ratio, type);
  if (opcode == Instruction::SDiv || opcode == Instruction::UDiv)
    return quotient;
  return builder.CreateSub(dividend, builder.CreateMul(quotient, divisor));
}

Value *widen_division(Emitter &out, Instruction &division) {
  auto &builder = out.builder;
  if (isa<ConstantInt>(division.getOperand(1)) && isSafeToSpeculativelyExecute(&division))
    return widen_plainly(out, division);
  Value *dividend = out.lanes(division.getOperand(0));
  Value *divisor = out.lanes(division.getOperand(1));
  Type *type = dividend->getType();
  if (type->getScalarSizeInBits() <= 32)
    return divide_as_reals(out, division.getOpcode(), dividend, divisor);

  // Wide operands are nearly always sizes and ids that are small.
  Value *is_large = builder.CreateICmpUGT(builder.CreateOr(dividend, divisor),
                                          ConstantInt::get(type, maxIntN(32)));
  const auto divide_small = [&] {
    Type *narrow = type->getWithNewBitWidth(32);
    const bool is_quotient =
        division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::UDiv;
    return builder.CreateZExt(divide_as_reals(out,
                                              is_quotient ? Instruction::SDiv : Instruction::SRem,
                                              builder.CreateTrunc(dividend, narrow),
                                              builder.CreateTrunc(divisor, narrow)),
                              type);
  };
  return emit_if(builder, builder.CreateNot(out.any(out.active_where(is_large))), divide_small,
                 [&] { return emit_lane_by_lane(out, division).front(); });
}

/// Ids are `size_t`, but mostly known to be small: 32-bit lanes take half as many instructions.
Value *compare_small_id(Emitter &out, ICmpInst &compare) {
  auto &builder = out.builder;
  Value *id = compare.getOperand(0);
  Value *bound = compare.getOperand(1);
  const Shape shape = out.shapes.of(id);
  if (!id->getType()->isIntegerTy(64) || compare.isSigned() || !shape.exact ||
      !out.shapes.of(bound).is_uniform() ||
      computeKnownBits(id, compare.getDataLayout()).countMaxActiveBits() > 31)
    return nullptr;
  Type *narrow = builder.getInt32Ty();
  Value *ids = out.advance(out.splat(builder.CreateTrunc(out.first(id), narrow)), *shape.stride,
                           builder.CreateStepVector(out.vector_of(narrow)));
  Value *limit =
      builder.CreateBinaryIntrinsic(Intrinsic::umin, out.first(bound), builder.getInt64(1U << 31));
  return builder.CreateICmp(compare.getPredicate(), ids,
                            out.splat(builder.CreateTrunc(limit, narrow)));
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
  if (auto *compare = dyn_cast<ICmpInst>(&instruction))
    if (Value *result = compare_small_id(out, *compare))
      return {result};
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
