#include "compiler/nvptx/narrow_indices.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace scythe::nvptx {
namespace {

constexpr unsigned half = 32;
constexpr unsigned max_depth = 6;

/// The low half of `value`, by 32-bit arithmetic where that is all that it depends on.
Value *low_half(IRBuilder<> &builder, Value *value, unsigned depth = 0) {
  Value *narrow = nullptr;
  if (match(value, m_ZExtOrSExt(m_Value(narrow))) && narrow->getType()->isIntegerTy(half))
    return narrow;
  auto *operation = dyn_cast<BinaryOperator>(value);
  if (!operation || depth == max_depth ||
      !is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul}, operation->getOpcode()))
    return builder.CreateTrunc(value, builder.getInt32Ty());
  Value *left = low_half(builder, operation->getOperand(0), depth + 1);
  Value *right = low_half(builder, operation->getOperand(1), depth + 1);
  return builder.CreateBinOp(operation->getOpcode(), left, right);
}

/// The high half of `value`; null unless its form shows that the low half is zero.
Value *high_half(IRBuilder<> &builder, Value *value, unsigned depth = 0) {
  const APInt *constant = nullptr;
  Value *left = nullptr;
  Value *right = nullptr;
  if (match(value, m_APInt(constant)) && constant->countr_zero() >= half)
    return builder.getInt(constant->extractBits(half, half));
  if (match(value, m_Shl(m_Value(left), m_APInt(constant))) && constant->uge(half))
    return builder.CreateShl(low_half(builder, left), constant->getZExtValue() - half);
  if (depth == max_depth)
    return nullptr;
  if (match(value, m_Mul(m_Value(left), m_Value(right)))) {
    for (int turn = 0; turn < 2; ++turn, std::swap(left, right))
      if (Value *high = high_half(builder, right, depth + 1))
        return builder.CreateMul(low_half(builder, left), high);
  } else if (match(value, m_AddLike(m_Value(left), m_Value(right)))) {
    left = high_half(builder, left, depth + 1);
    right = left ? high_half(builder, right, depth + 1) : nullptr;
    return right ? builder.CreateAdd(left, right) : nullptr;
  }
  return nullptr;
}

/// A shift by less than half also scales the index by an element's size.
bool narrow(Instruction &shift) {
  Value *packed = nullptr;
  std::uint64_t amount = 0;
  if (!shift.getType()->isIntegerTy(2 * half) ||
      !match(&shift, m_AShr(m_Value(packed), m_ConstantInt(amount))) || amount > half)
    return false;
  IRBuilder<> builder(&shift);
  Value *index = high_half(builder, packed);
  if (index)
    shift.replaceAllUsesWith(builder.CreateShl(builder.CreateSExt(index, shift.getType()),
                                               half - amount, "", false, true));
  return index != nullptr;
}

} // namespace

void narrow_indices(Module &module) {
  SmallVector<WeakTrackingVH> replaced;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (narrow(instruction))
        replaced.emplace_back(&instruction);
  RecursivelyDeleteTriviallyDeadInstructions(replaced);
}

} // namespace scythe::nvptx
