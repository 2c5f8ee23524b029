#include "compiler/cpu/analysis/address.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

#include <numeric>

using namespace llvm;

namespace scythe::cpu {
namespace {

constexpr unsigned max_address_sources = 64;
constexpr unsigned max_term_depth = 4;

/// A number of bytes that divides the distance between any two lanes' addresses.
std::uint64_t grain_of(const Shapes &shapes, const Address &address, const DataLayout &layout) {
  if (!shapes.of(address.base).is_uniform())
    return 1;
  std::uint64_t grain = 0;
  for (const auto &[index, scale] : address.scales)
    if (!shapes.of(index).is_uniform()) {
      const unsigned zeros = computeKnownBits(index, layout).countMinTrailingZeros();
      grain = std::gcd(grain, scale.abs().shl(zeros).getZExtValue());
    }
  return grain;
}

/// A flat body only guesses that ids rise along a row. In a group one item wide, they stay.
bool counts_lanes(const Shapes &shapes, const Value *value) {
  return shapes.of(value).stride.value_or(0) != 0 &&
         (shapes.variant().layout == Layout::rows || !comes_from_split_id(shapes, value));
}

bool comes_from_ids(const Shapes &shapes, const Value *address) {
  SmallSetVector<const Value *, 16> sources;
  sources.insert(address);
  for (unsigned index = 0; index < sources.size(); ++index) {
    if (!shapes.of(sources[index]).is_varying())
      continue;
    const auto &source = *cast<Instruction>(sources[index]);
    const bool scales_lanes = source.getOpcode() == Instruction::Mul &&
                              any_of(source.operands(), [&](const Value *factor) {
                                return counts_lanes(shapes, factor);
                              });
    if (source.mayReadFromMemory() || scales_lanes || sources.size() > max_address_sources)
      return false;
    sources.insert(source.op_begin(), source.op_end());
  }
  return true;
}

/// Adds `scale` times `index`, with what is uniform in it as terms of their own.
void add_term(const Shapes &shapes, Address &address, Value *index, const APInt &scale,
              unsigned depth = 0) {
  using namespace PatternMatch;
  Value *left = nullptr;
  Value *right = nullptr;
  const APInt *number = nullptr;
  const auto add = [&](Value *part, const APInt &factor) {
    add_term(shapes, address, part, factor, depth + 1);
  };
  const bool can_split =
      depth < max_term_depth && index->getType()->isIntegerTy(64) && !shapes.of(index).is_uniform();
  if (can_split && match(index, m_AddLike(m_Value(left), m_Value(right))) &&
      (shapes.of(left).is_uniform() || shapes.of(right).is_uniform())) {
    add(left, scale);
    add(right, scale);
  } else if (can_split && match(index, m_Shl(m_Value(left), m_APInt(number))) && number->ult(4)) {
    add(left, scale.shl(*number));
  } else {
    address.scales.try_emplace(index, 64, 0).first->second += scale;
  }
}

} // namespace

Address address_of(const Shapes &shapes, const Instruction &access) {
  const bool is_store = isa<StoreInst>(access);
  Address address{access.getOperand(is_store ? StoreInst::getPointerOperandIndex()
                                             : LoadInst::getPointerOperandIndex())};
  SmallMapVector<Value *, APInt, 4> indices;
  while (auto *step = dyn_cast<GEPOperator>(address.base)) {
    // This fails only for scalable vectors, which kernels cannot have.
    step->collectOffset(access.getDataLayout(), 64, indices, address.constant);
    address.base = step->getPointerOperand();
  }
  for (const auto &[index, scale] : indices)
    add_term(shapes, address, index, scale);
  return address;
}

bool is_group_memory(const Value &object, const Function &body) {
  return isa<AllocaInst>(object) || &object == input(body, Input::local_memory);
}

bool reads_constant_input(const Instruction &instruction) {
  const auto *load = dyn_cast<LoadInst>(&instruction);
  const auto *object =
      load ? dyn_cast<Argument>(getUnderlyingObject(load->getPointerOperand())) : nullptr;
  return object && object->onlyReadsMemory();
}

bool comes_from_split_id(const Shapes &shapes, const Value *address) {
  SmallSetVector<const Value *, 16> sources;
  sources.insert(address);
  for (unsigned index = 0; index < std::min<std::size_t>(sources.size(), max_address_sources);
       ++index) {
    if (shapes.of(sources[index]).exact)
      continue;
    const auto &source = *cast<Instruction>(sources[index]);
    if (source.isIntDivRem())
      return true;
    sources.insert_range(source.operand_values());
  }
  return false;
}

bool may_be_adjacent(const Shapes &shapes, const Instruction &access) {
  const DataLayout &layout = access.getDataLayout();
  return comes_from_ids(shapes, getLoadStorePointerOperand(&access)) &&
         grain_of(shapes, address_of(shapes, access), layout) <=
             layout.getTypeStoreSize(getLoadStoreType(&access));
}

} // namespace scythe::cpu
