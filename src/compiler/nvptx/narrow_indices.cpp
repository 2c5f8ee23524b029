#include "compiler/nvptx/narrow_indices.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"
#include "compiler/kernel_ir/kernel.hpp"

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
constexpr StringLiteral hidden_truncation = "__scythe_low_half";

bool has_narrow_form(const Value *value) {
  const auto *operation = dyn_cast<BinaryOperator>(value);
  return operation && is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul},
                                   operation->getOpcode());
}

/// The low half of `value`, by 32-bit arithmetic where that is all that it depends on.
Value *low_half(IRBuilder<> &builder, Value *value, unsigned depth = 0) {
  Value *narrow = nullptr;
  if (match(value, m_ZExtOrSExt(m_Value(narrow))) && narrow->getType()->isIntegerTy(half))
    return narrow;
  if (depth == max_depth || !has_narrow_form(value))
    return builder.CreateTrunc(value, builder.getInt32Ty());
  auto *operation = cast<BinaryOperator>(value);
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
bool narrow_shift(Instruction &shift) {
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

/// Else the index that is compared with a bound would be computed beside the one in the address.
bool narrow_truncation(Instruction &cut) {
  Value *wide = nullptr;
  if (!cut.getType()->isIntegerTy(half) || !match(&cut, m_Trunc(m_OneUse(m_Value(wide)))) ||
      !wide->getType()->isIntegerTy(2 * half) || !has_narrow_form(wide))
    return false;
  IRBuilder<> builder(&cut);
  cut.replaceAllUsesWith(low_half(builder, wide));
  return true;
}

/// Where LLVM knows that `i - 1` is not negative it extends that with zeros, and then no longer
/// sees that `a[i - 1]` is a constant away from `a[i]`.
bool step_back_after_widening(Instruction &index) {
  Value *start = nullptr;
  const APInt *step = nullptr;
  if (!match(&index, m_NNegZExt(m_NSWAdd(m_Value(start), m_Negative(step)))) ||
      !all_of(index.users(), IsaPred<GetElementPtrInst>))
    return false;
  IRBuilder<> builder(&index);
  index.replaceAllUsesWith(builder.CreateNSWAdd(
      builder.CreateZExt(start, index.getType(), "", true),
      ConstantInt::get(index.getType(), step->sext(index.getType()->getScalarSizeInBits()))));
  return true;
}

bool comes_from_global_id(const Value *value, unsigned depth = 0) {
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || depth == max_depth)
    return false;
  return called_builtin(*instruction) == Builtin::global_id ||
         (has_narrow_form(value) && any_of(instruction->operand_values(), [&](const Value *part) {
            return comes_from_global_id(part, depth + 1);
          }));
}

Function &declare_hidden_truncation(Module &module) {
  LLVMContext &context = module.getContext();
  auto &function =
      cast<Function>(*module
                          .getOrInsertFunction(hidden_truncation, Type::getInt32Ty(context),
                                               Type::getInt64Ty(context))
                          .getCallee());
  function.setDoesNotAccessMemory();
  function.setDoesNotThrow();
  function.setWillReturn();
  function.setSpeculatable();
  return function;
}

void replace_each(Module &module, function_ref<bool(Instruction &)> replace) {
  SmallVector<WeakTrackingVH> replaced;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (replace(instruction))
        replaced.emplace_back(&instruction);
  RecursivelyDeleteTriviallyDeadInstructions(replaced);
}

} // namespace

void hide_narrow_ids(Function &kernel) {
  if (kernel_info(kernel).kind != abi::KernelKind::nd_range)
    return;
  for (Instruction &cut : make_early_inc_range(instructions(kernel)))
    if (isa<TruncInst>(cut) && cut.getType()->isIntegerTy(half) &&
        comes_from_global_id(cut.getOperand(0))) {
      IRBuilder<> builder(&cut);
      cut.replaceAllUsesWith(
          builder.CreateCall(&declare_hidden_truncation(*kernel.getParent()), cut.getOperand(0)));
      cut.eraseFromParent();
    }
}

void compute_narrow_ids(Module &module) {
  for (CallBase *call : calls_of(module.getFunction(hidden_truncation))) {
    IRBuilder<> builder(call);
    replace_call(*call, low_half(builder, call->getArgOperand(0)));
  }
}

void narrow_indices(Module &module) {
  replace_each(module, narrow_shift);
  replace_each(module, narrow_truncation);
  replace_each(module, step_back_after_widening);
}

} // namespace scythe::nvptx
