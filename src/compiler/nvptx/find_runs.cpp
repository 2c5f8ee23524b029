#include "compiler/nvptx/find_runs.hpp"

#include "compiler/common/loop_analyses.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/nvptx/target.hpp"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/SmallSet.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

constexpr unsigned max_vector_bytes = 16;
/// A kernel with smaller results is limited by its instructions, and the checks would add to those.
constexpr unsigned min_stored_bytes = 4;
/// Of the distances within a run.
constexpr unsigned max_distance_bits = 24;

/// An address as `base` plus so many elements, which are the id along axis 0 and `start`.
struct Address {
  Instruction *access;
  unsigned element_bytes;
  const SCEV *base;
  const SCEV *start;
  CastInst *widening;
};

class Finder {
public:
  Finder(Function &kernel, unsigned items) : kernel_(kernel), items_(items), analyses_(kernel) {
    for (Instruction &instruction : kernel.getEntryBlock())
      classify(instruction);
  }

  SmallVector<Run> find() {
    bool has_stored = false;
    for (Instruction &instruction : kernel_.getEntryBlock()) {
      if (!isa<LoadInst, StoreInst>(instruction) || reads_closure(instruction))
        continue;
      const bool is_store = isa<StoreInst>(instruction);
      const std::optional<Address> address = address_of(instruction);
      if (is_store ? !address : has_stored)
        return {};
      has_stored |= is_store;
      if (address)
        add(*address);
      else if (varying_.contains(&instruction))
        ++scattered_loads_;
    }
    const SmallVector<Run> runs =
        to_vector(map_range(groups_, [&](const auto &group) { return run_of(group); }));
    return has_stored && pays(runs) ? runs : SmallVector<Run>();
  }

private:
  bool reads_closure(const Instruction &instruction) const {
    return isa<LoadInst>(instruction) &&
           instruction.getOperand(0)->stripInBoundsConstantOffsets() == kernel_.getArg(0);
  }

  void classify(Instruction &instruction) {
    const auto has_operand_in = [&](const SmallPtrSetImpl<const Value *> &values) {
      return any_of(instruction.operand_values(),
                    [&](const Value *operand) { return values.contains(operand); });
    };
    const bool is_id = called_builtin(instruction) == Builtin::global_id;
    if (is_id && constant_argument<unsigned>(cast<CallInst>(instruction), 0) == 0) {
      id_ = &instruction;
      varying_.insert(id_);
    } else if (has_operand_in(varying_)) {
      varying_.insert(&instruction);
    }
    const bool is_harmless =
        is_id || reads_closure(instruction) ||
        (!instruction.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&instruction));
    if (!is_harmless || has_operand_in(unsafe_))
      unsafe_.insert(&instruction);
  }

  bool varies(const SCEV *expression) const {
    return SCEVExprContains(expression, [&](const SCEV *part) {
      return isa<SCEVUnknown>(part) && varying_.contains(cast<SCEVUnknown>(part)->getValue());
    });
  }

  /// Follows the id back from an address, as far as a cast.
  CastInst *widening_in(Value *value) const {
    while (value != id_ && !isa<CastInst>(value)) {
      const auto operands = cast<Instruction>(value)->operand_values();
      const auto next = find_if(operands, [&](Value *each) { return varying_.contains(each); });
      if (next == operands.end())
        return nullptr;
      value = *next;
    }
    auto *cast = dyn_cast<CastInst>(value);
    return isa<SExtInst, ZExtInst>(value) && cast->getSrcTy()->isIntegerTy(32) ? cast : nullptr;
  }

  std::optional<Address> address_of(Instruction &access) {
    Value *pointer = getLoadStorePointerOperand(&access);
    Type *type = getLoadStoreType(&access);
    const unsigned bytes = type->getScalarSizeInBits() / 8;
    if (getLoadStoreAddressSpace(&access) != global_space || !varying_.contains(pointer) ||
        unsafe_.contains(pointer) || type->isVectorTy() || !isPowerOf2_32(bytes) ||
        type->getScalarSizeInBits() != 8 * bytes || bytes * items_ > max_vector_bytes)
      return std::nullopt;

    ScalarEvolution &evolution = analyses_.evolution;
    CastInst *widening = widening_in(pointer);
    const SCEV *id = evolution.getSCEV(id_);
    const SCEV *index = widening ? evolution.getSCEV(widening) : id;
    if (index->getType() != id->getType())
      return std::nullopt;
    const SCEV *narrow = widening ? evolution.getSCEV(widening->getOperand(0)) : id;
    const SCEV *base = evolution.getMinusSCEV(
        evolution.getSCEV(pointer),
        evolution.getMulExpr(index, evolution.getConstant(id->getType(), bytes)));
    const SCEV *start =
        evolution.getMinusSCEV(narrow, evolution.getTruncateOrNoop(id, narrow->getType()));
    if (varies(base) || varies(start))
      return std::nullopt;
    return Address{&access, bytes, base, start, widening};
  }

  std::optional<std::int64_t> difference(const SCEV *a, const SCEV *b) {
    const std::optional<APInt> found = analyses_.evolution.computeConstantDifference(a, b);
    return found && found->isSignedIntN(max_distance_bits) ? found->trySExtValue() : std::nullopt;
  }

  /// In elements.
  std::optional<std::int64_t> distance(const Address &from, const Address &to) {
    const auto kind = [](const Address &address) {
      return std::tuple(address.access->getOpcode(), getLoadStoreType(address.access),
                        address.widening ? address.widening->getOpcode() : 0U);
    };
    if (kind(from) != kind(to))
      return std::nullopt;
    const std::optional<std::int64_t> bytes = difference(to.base, from.base);
    const std::optional<std::int64_t> elements = difference(to.start, from.start);
    if (!bytes || !elements || *bytes % to.element_bytes != 0)
      return std::nullopt;
    return *elements + *bytes / to.element_bytes;
  }

  void add(const Address &address) {
    const auto group = find_if(groups_, [&](ArrayRef<Address> members) {
      return all_of(members, [&](const Address &each) { return distance(each, address); });
    });
    if (isa<LoadInst>(address.access) && group != groups_.end())
      group->push_back(address);
    else
      groups_.push_back({address});
  }

  Run run_of(SmallVector<Address> members) {
    sort(members, [&](const Address &a, const Address &b) { return distance(a, b) > 0; });
    const Address &anchor = members[(members.size() - 1) / 2];
    Run run{{}, anchor.access, anchor.element_bytes, anchor.widening};
    for (const Address &member : members) {
      run.accesses.push_back({member.access, *distance(anchor, member)});
      run.reach = std::max(run.reach, std::abs(*difference(member.start, anchor.start)) + items_);
    }
    return run;
  }

  /// An access at a multiple of the vector's length becomes one, and shares it with the others.
  unsigned accesses_left_in(const Run &run) const {
    SmallSet<std::int64_t, 16> single_elements;
    for (const Run::Access &access : run.accesses)
      single_elements.insert_range(seq(access.offset, access.offset + items_));
    const unsigned vectors =
        count_if(run.accesses, [&](const Run::Access &each) { return each.offset % items_ == 0; });
    return single_elements.size() - vectors * (items_ - 1);
  }

  bool pays(ArrayRef<Run> runs) const {
    unsigned before = scattered_loads_ * items_;
    unsigned after = before;
    for (const Run &run : runs) {
      before += run.accesses.size() * items_;
      after += accesses_left_in(run);
    }
    return 2 * after <= before && runs.back().element_bytes >= min_stored_bytes &&
           any_of(runs, [](const Run &run) { return run.accesses.size() > 1; });
  }

  Function &kernel_;
  unsigned items_;
  LoopAnalyses analyses_;
  Instruction *id_ = nullptr;
  /// What depends on the id along axis 0.
  SmallPtrSet<const Value *, 32> varying_;
  /// What may be computed only for a work-item that exists.
  SmallPtrSet<const Value *, 32> unsafe_;
  SmallVector<SmallVector<Address>> groups_;
  unsigned scattered_loads_ = 0;
};

} // namespace

SmallVector<Run> find_runs(Function &kernel, unsigned items) {
  return Finder(kernel, items).find();
}

} // namespace scythe::nvptx
