#include "compiler/spirv/write/write_arithmetic.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

using enum spv::Op;
using enum spv::StorageClass;
using spv::Id, spv::Op, spv::StorageClass;

/// Those whose operands are the same in SPIR-V, for numbers and for Booleans.
constexpr struct {
  unsigned opcode;
  Op for_numbers;
  Op for_booleans = OpNop;
} operations[] = {
    {Instruction::Add, OpIAdd},
    {Instruction::Sub, OpISub},
    {Instruction::Mul, OpIMul},
    {Instruction::UDiv, OpUDiv},
    {Instruction::SDiv, OpSDiv},
    {Instruction::URem, OpUMod},
    {Instruction::SRem, OpSRem},
    {Instruction::Shl, OpShiftLeftLogical},
    {Instruction::LShr, OpShiftRightLogical},
    {Instruction::AShr, OpShiftRightArithmetic},
    {Instruction::And, OpBitwiseAnd, OpLogicalAnd},
    {Instruction::Or, OpBitwiseOr, OpLogicalOr},
    {Instruction::Xor, OpBitwiseXor, OpLogicalNotEqual},
    {Instruction::FNeg, OpFNegate},
    {Instruction::FAdd, OpFAdd},
    {Instruction::FSub, OpFSub},
    {Instruction::FMul, OpFMul},
    {Instruction::FDiv, OpFDiv},
    {Instruction::Trunc, OpUConvert},
    {Instruction::ZExt, OpUConvert},
    {Instruction::SExt, OpSConvert},
    {Instruction::FPTrunc, OpFConvert},
    {Instruction::FPExt, OpFConvert},
    {Instruction::FPToUI, OpConvertFToU},
    {Instruction::FPToSI, OpConvertFToS},
    {Instruction::UIToFP, OpConvertUToF},
    {Instruction::SIToFP, OpConvertSToF},
    {Instruction::BitCast, OpBitcast},
    {Instruction::IntToPtr, OpConvertUToPtr},
    {Instruction::PtrToInt, OpConvertPtrToU},
    {Instruction::PtrToAddr, OpConvertPtrToU},
};

/// In the order of LLVM's predicates, from `FCMP_OEQ` and from `ICMP_EQ`.
constexpr Op real_comparisons[] = {OpFOrdEqual,
                                   OpFOrdGreaterThan,
                                   OpFOrdGreaterThanEqual,
                                   OpFOrdLessThan,
                                   OpFOrdLessThanEqual,
                                   OpFOrdNotEqual,
                                   OpOrdered,
                                   OpUnordered,
                                   OpFUnordEqual,
                                   OpFUnordGreaterThan,
                                   OpFUnordGreaterThanEqual,
                                   OpFUnordLessThan,
                                   OpFUnordLessThanEqual,
                                   OpFUnordNotEqual};
constexpr Op integer_comparisons[] = {
    OpIEqual,         OpINotEqual,    OpUGreaterThan,      OpUGreaterThanEqual, OpULessThan,
    OpULessThanEqual, OpSGreaterThan, OpSGreaterThanEqual, OpSLessThan,         OpSLessThanEqual};

bool is_boolean(const Value *value) { return value->getType()->isIntegerTy(1); }

void write_comparison(Body &body, const CmpInst &comparison) {
  const Value *x = comparison.getOperand(0);
  const Value *y = comparison.getOperand(1);
  const CmpInst::Predicate predicate = comparison.getPredicate();
  if (predicate == CmpInst::FCMP_FALSE || predicate == CmpInst::FCMP_TRUE)
    return body.define(comparison, predicate == CmpInst::FCMP_TRUE ? OpIEqual : OpINotEqual,
                       {body.module.number(0), body.module.number(0)});

  const auto number = [&](const Value *value) {
    if (!value->getType()->isPointerTy())
      return body.id(value);
    const StorageClass space =
        body.spaces.of(x) == body.spaces.of(y) ? body.spaces.of(x) : StorageClassGeneric;
    const Id pointer = body.operand(value, space);
    return body.compute(OpConvertPtrToU, body.module.integer_type(64), pointer);
  };
  const Op opcode = comparison.isFPPredicate() ? real_comparisons[predicate - CmpInst::FCMP_OEQ]
                    : !is_boolean(x)           ? integer_comparisons[predicate - CmpInst::ICMP_EQ]
                    : predicate == CmpInst::ICMP_EQ ? OpLogicalEqual
                                                    : OpLogicalNotEqual;
  body.define(comparison, opcode, {number(x), number(y)});
}

void write_boolean_cast(Body &body, const Instruction &cast) {
  const Value *source = cast.getOperand(0);
  Type *integer = is_boolean(source) ? cast.getType() : source->getType();
  const Id zero = body.id(ConstantInt::get(integer, 0));
  const Id one = body.id(ConstantInt::get(integer, 1));
  if (is_boolean(source))
    body.define(cast, OpSelect, {body.id(source), one, zero});
  else
    body.define(cast, OpINotEqual,
                {body.compute(OpBitwiseAnd, body.type_of(source), {body.id(source), one}), zero});
}

bool write_part(Body &body, const Instruction &instruction) {
  const bool inserts = isa<InsertValueInst, InsertElementInst>(instruction);
  Words operands;
  if (inserts)
    operands.push_back(body.operand(instruction.getOperand(1)));
  operands.push_back(body.id(instruction.getOperand(0)));
  if (const auto *insertion = dyn_cast<InsertValueInst>(&instruction))
    append_range(operands, insertion->indices());
  else if (const auto *extraction = dyn_cast<ExtractValueInst>(&instruction))
    append_range(operands, extraction->indices());
  else if (const auto *index = dyn_cast<ConstantInt>(instruction.getOperand(inserts ? 2 : 1)))
    operands.push_back(index->getZExtValue());
  else
    return false;
  body.define(instruction, inserts ? OpCompositeInsert : OpCompositeExtract, operands);
  return true;
}

bool write_operation(Body &body, const Instruction &instruction) {
  const auto *row =
      find_if(operations, [&](const auto &row) { return row.opcode == instruction.getOpcode(); });
  if (row == std::end(operations))
    return false;
  SmallVector<Id, 2> operands;
  for (const Value *operand : instruction.operand_values())
    operands.push_back(body.operand(operand));
  body.define(instruction, is_boolean(&instruction) ? row->for_booleans : row->for_numbers,
              operands);
  return true;
}

} // namespace

bool write_arithmetic(Body &body, const Instruction &instruction) {
  if (isa<InsertValueInst, ExtractValueInst, InsertElementInst, ExtractElementInst>(instruction))
    return write_part(body, instruction);
  if (instruction.getType()->isVectorTy())
    return false;

  const auto operand = [&](unsigned index) {
    return body.operand(instruction.getOperand(index), body.spaces.of(&instruction));
  };
  if (const auto *comparison = dyn_cast<CmpInst>(&instruction))
    write_comparison(body, *comparison);
  else if (isa<SelectInst>(instruction))
    body.define(instruction, OpSelect, {operand(0), operand(1), operand(2)});
  else if (const auto *step = dyn_cast<GetElementPtrInst>(&instruction))
    body.define(instruction, step->isInBounds() ? OpInBoundsPtrAccessChain : OpPtrAccessChain,
                {operand(0), operand(1)});
  else if (isa<ZExtInst, TruncInst>(instruction) &&
           (is_boolean(&instruction) || is_boolean(instruction.getOperand(0))))
    write_boolean_cast(body, instruction);
  else
    return write_operation(body, instruction);
  return true;
}

} // namespace scythe::spirv
