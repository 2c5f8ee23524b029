#include "compiler/cpu/prepare/mark_stripes.hpp"

#include "compiler/cpu/body.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/PatternMatch.h>

#include <map>

using namespace llvm;

namespace scythe::cpu {
namespace {

constexpr unsigned max_stripes = 32;
constexpr unsigned max_depth = 12;
/// Stands in for the size of a group, which makes products with it linear.
constexpr std::uint64_t sample_size = 1024;

/// A value as a sum of multiples. It takes no account of overflow, as it only guides prefetches.
struct Sum {
  std::uint64_t constant = 0;
  std::uint64_t per_item = 0;
  std::uint64_t per_group = 0;
  std::map<const Value *, std::uint64_t> others;

  bool is_constant() const { return per_item == 0 && per_group == 0 && others.empty(); }

  /// Adds `term` times `factor`, shifted right.
  void add(const Sum &term, std::uint64_t factor, unsigned shift = 0) {
    const auto scaled = [=](std::uint64_t multiple) {
      return static_cast<std::int64_t>(multiple * factor) >> shift;
    };
    constant += scaled(term.constant);
    per_item += scaled(term.per_item);
    per_group += scaled(term.per_group);
    for (const auto &[value, multiple] : term.others)
      others[value] += scaled(multiple);
  }
};

std::optional<Sum> sum_of_query(const Value &value) {
  const std::optional<Builtin> query = called_builtin(value);
  if (!is_contained({Builtin::local_id, Builtin::group_id, Builtin::local_size}, query) ||
      constant_argument<unsigned>(cast<CallInst>(value), 0) != 0)
    return std::nullopt;
  return Sum{query == Builtin::local_size ? sample_size : 0,
             query == Builtin::local_id,
             query == Builtin::group_id,
             {}};
}

Sum sum_of(Value *value, const DataLayout &layout, unsigned depth = max_depth) {
  using namespace PatternMatch;
  const auto part = [&](Value *operand) { return sum_of(operand, layout, depth - 1); };
  Sum whole{.others = {{value, 1}}};
  if (depth == 0)
    return whole;
  if (const auto *number = dyn_cast<ConstantInt>(value); number && number->getBitWidth() <= 64)
    return {static_cast<std::uint64_t>(number->getSExtValue()), 0, 0, {}};
  if (const std::optional<Sum> query = sum_of_query(*value))
    return *query;

  Sum sum;
  Value *a = nullptr;
  Value *b = nullptr;
  std::uint64_t bits = 0;
  if (const auto *step = dyn_cast<GEPOperator>(value)) {
    SmallMapVector<Value *, APInt, 4> indices;
    APInt bytes(64, 0);
    step->collectOffset(layout, 64, indices, bytes);
    sum = part(step->getOperand(0));
    sum.constant += bytes.getZExtValue();
    for (const auto &[index, scale] : indices)
      sum.add(part(index), scale.getZExtValue());
  } else if (isa<SExtInst, ZExtInst, TruncInst>(value)) {
    sum = part(cast<Instruction>(value)->getOperand(0));
  } else if (match(value, m_AddLike(m_Value(a), m_Value(b)))) {
    sum = part(a);
    sum.add(part(b), 1);
  } else if (match(value, m_Shl(m_Value(a), m_ConstantInt(bits))) && bits < 64) {
    sum.add(part(a), std::uint64_t{1} << bits);
  } else if (match(value, m_Exact(m_AShr(m_Value(a), m_ConstantInt(bits)))) && bits < 64) {
    sum.add(part(a), 1, bits); // How LLVM extends an `int` that was cut from an id.
  } else if (match(value, m_Mul(m_Value(a), m_Value(b)))) {
    const Sum left = part(a);
    const Sum right = part(b);
    if (!left.is_constant() && !right.is_constant())
      return whole;
    sum.add(left.is_constant() ? right : left, (left.is_constant() ? left : right).constant);
  } else {
    return whole;
  }
  return sum;
}

/// Loads whose addresses differ only by a constant, by that constant.
using Family = std::map<std::int64_t, LoadInst *>;

/// Whether they are evenly spaced, and the next group's go on where these end.
bool tiles_array(const Family &loads, std::uint64_t per_group) {
  const std::uint64_t start = loads.begin()->first;
  return all_of(enumerate(make_first_range(loads)), [&](const auto &offset) {
    return (offset.value() - start) * loads.size() == offset.index() * per_group;
  });
}

} // namespace

void mark_stripes(Function &kernel) {
  const DataLayout &layout = kernel.getDataLayout();
  std::map<std::pair<std::uint64_t, decltype(Sum::others)>, Family> families;
  for (Instruction &instruction : instructions(kernel)) {
    auto *load = dyn_cast<LoadInst>(&instruction);
    if (!load || called_builtin(*getUnderlyingObject(load->getPointerOperand())))
      continue;
    const Sum address = sum_of(load->getPointerOperand(), layout);
    if (address.per_group != 0 && address.per_item == layout.getTypeStoreSize(load->getType()))
      families[{address.per_group, address.others}].emplace(address.constant, load);
  }

  IRBuilder<> builder(kernel.getContext());
  for (const auto &[shared, loads] : families)
    if (loads.size() > 1 && loads.size() <= max_stripes && tiles_array(loads, shared.first))
      loads.begin()->second->setMetadata(
          stripes_mark, MDNode::get(kernel.getContext(),
                                    ConstantAsMetadata::get(builder.getInt32(loads.size()))));
}

} // namespace scythe::cpu
