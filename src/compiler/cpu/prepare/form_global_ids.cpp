#include "compiler/cpu/prepare/form_global_ids.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;
using namespace PatternMatch;

namespace scythe::cpu {
namespace {

// The low bits of a sum or a product follow from those of its operands, so any step may truncate.

bool asks(Value *value, Builtin query, unsigned axis) {
  match(value, m_Trunc(m_Value(value)));
  return called_builtin(*value) == query &&
         constant_argument<unsigned>(*cast<CallInst>(value), 0) == axis;
}

/// Whether `value` is the answer to `query` times the size of a group.
bool counts_items(Value *value, Builtin query, unsigned axis) {
  const auto in_order = [&](Value *groups, Value *size) {
    return asks(groups, query, axis) && asks(size, Builtin::local_size, axis);
  };
  Value *a = nullptr;
  Value *b = nullptr;
  return match(value, m_TruncOrSelf(m_Mul(m_Value(a), m_Value(b)))) &&
         (in_order(a, b) || in_order(b, a));
}

std::optional<Builtin> equivalent_query(Instruction &step, unsigned axis) {
  const auto in_order = [&](Value *start, Value *id) {
    return counts_items(start, Builtin::group_id, axis) && asks(id, Builtin::local_id, axis);
  };
  Value *a = nullptr;
  Value *b = nullptr;
  if (match(&step, m_Add(m_Value(a), m_Value(b))) && (in_order(a, b) || in_order(b, a)))
    return Builtin::global_id;
  if (counts_items(&step, Builtin::group_count, axis))
    return Builtin::global_size;
  return std::nullopt;
}

} // namespace

void form_global_ids(Function &kernel) {
  const KernelInfo info = kernel_info(kernel);
  // The last group in a row of a `range` may be ragged.
  if (info.kind != abi::KernelKind::nd_range)
    return;
  SmallVector<WeakTrackingVH> replaced;
  for (unsigned axis = 0; axis < info.dimensions; ++axis)
    for (Instruction &step : instructions(kernel))
      if (const std::optional<Builtin> query = equivalent_query(step, axis)) {
        IRBuilder<> builder(&step);
        Value *answer = call_builtin(builder, *query, builder.getInt64Ty(), builder.getInt32(axis));
        step.replaceAllUsesWith(builder.CreateTrunc(answer, step.getType()));
        replaced.push_back(&step);
      }
  RecursivelyDeleteTriviallyDeadInstructions(replaced);
}

} // namespace scythe::cpu
