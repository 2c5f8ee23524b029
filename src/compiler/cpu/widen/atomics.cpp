#include "compiler/cpu/widen/atomics.hpp"

#include "compiler/cpu/atomics/local.hpp"
#include "compiler/cpu/atomics/mark_deferrable.hpp"
#include "compiler/cpu/structured.hpp"
#include "compiler/cpu/widen/collectives.hpp"
#include "compiler/cpu/widen/idle_updates.hpp"
#include "compiler/cpu/widen/lane_by_lane.hpp"

#include <llvm/Support/SaveAndRestore.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

std::optional<abi::Combine> combination_of(const AtomicRMWInst &update) {
  using Op = AtomicRMWInst;
  const Op::BinOp operation = update.getOperation();
  if (operation == Op::Add || operation == Op::Sub)
    return abi::Combine::add;
  // For the others, the value that each lane should see cannot be worked out afterwards.
  if (!update.use_empty())
    return std::nullopt;
  switch (operation) {
  case Op::FAdd:
  case Op::FSub:
    return abi::Combine::add;
  case Op::Min:
  case Op::UMin:
  case Op::FMin:
    return abi::Combine::min;
  case Op::Max:
  case Op::UMax:
  case Op::FMax:
    return abi::Combine::max;
  case Op::And:
    return abi::Combine::bit_and;
  case Op::Or:
    return abi::Combine::bit_or;
  case Op::Xor:
    return abi::Combine::bit_xor;
  default:
    return std::nullopt;
  }
}

/// For each lane, the sum over the active lanes below it.
Value *sums_before(Emitter &out, Value *operands) {
  Type *type = operands->getType();
  Value *own = out.active_or(operands, Constant::getNullValue(type->getScalarType()));
  Value *sums = own;
  for (unsigned distance = 1; distance < out.width; distance *= 2) {
    SmallVector<int> earlier;
    for (unsigned lane = 0; lane < out.width; ++lane)
      earlier.push_back(lane < distance ? out.width : lane - distance);
    sums = out.builder.CreateAdd(
        sums, out.builder.CreateShuffleVector(sums, Constant::getNullValue(type), earlier));
  }
  return out.builder.CreateSub(sums, own);
}

Value *update_once(Emitter &out, AtomicRMWInst &update, abi::Combine combination) {
  const AtomicRMWInst::BinOp operation = update.getOperation();
  Value *operands = out.lanes(update.getValOperand());
  Value *total = reduce_lanes(out, operands, combination,
                              operation == AtomicRMWInst::Min || operation == AtomicRMWInst::Max);
  Value *before = out.splat(out.copy(update, [&](Value *operand) {
    return operand->getType()->isPointerTy() ? out.first(operand) : total;
  }));
  if (update.use_empty())
    return before;
  return out.builder.CreateBinOp(operation == AtomicRMWInst::Add ? Instruction::Add
                                                                 : Instruction::Sub,
                                 before, sums_before(out, operands));
}

/// Whether each lane may make `load` just before its own `update`, as if the lanes took turns.
bool can_load_again(const Emitter &out, const LoadInst &load, const Instruction &update) {
  return load.isSimple() && out.shapes.of(load.getPointerOperand()).exact &&
         load.getParent() == update.getParent() &&
         std::none_of(load.getIterator(), update.getIterator(),
                      std::mem_fn(&Instruction::mayHaveSideEffects));
}

/// An update of local memory is one plain instruction, so a loop over lanes would cost more.
void update_each(Emitter &out, AtomicRMWInst &update) {
  // An index is cheaper to extract than an address, and cheaper still to load.
  const auto repeats = [&](const Instruction &step) {
    const auto *load = dyn_cast<LoadInst>(&step);
    return load ? can_load_again(out, *load, update)
                : isa<GetElementPtrInst, ZExtInst, SExtInst>(step);
  };
  const auto unrolled = [&] {
    for (unsigned lane = 0; lane < out.width; ++lane)
      out.copy(update, [&](Value *operand) { return one_lane(out, operand, lane, repeats); });
    return nullptr;
  };
  out.unrolled_lanes += out.width;
  emit_if(out.builder, out.all_lanes_active() ? out.builder.getTrue() : out.all(out.mask), unrolled,
          [&] { return emit_lane_by_lane(out, update), nullptr; });
}

/// Makes `update`, whose result is unused, in only some of the active lanes.
void update_in(Emitter &out, Instruction &update, Value *lanes) {
  const auto under = [&](Value *mask) {
    const SaveAndRestore narrowed(out.mask, mask);
    return serialise(out, update, "an atomic operation"), nullptr;
  };
  const auto for_some = [&] {
    return emit_when(out.builder, out.any(lanes), [&] { under(lanes); }), nullptr;
  };
  // A deferred addition is so quick that the search for the next lane would show.
  emit_if(
      out.builder, is_deferrable(update) ? out.all(lanes) : out.builder.getFalse(),
      [&] { return under(Constant::getAllOnesValue(lanes->getType())); }, for_some);
}

Leaves update_apart(Emitter &out, Instruction &atomic) {
  Value *lanes = lanes_that_change_memory(out, atomic);
  if (!lanes)
    return serialise(out, atomic, "an atomic operation");
  update_in(out, atomic, lanes);
  return {};
}

} // namespace

Leaves widen_atomic(Emitter &out, Instruction &atomic) {
  auto *update = dyn_cast<AtomicRMWInst>(&atomic);
  if (update && is_local_atomic(atomic) && atomic.use_empty() &&
      out.shapes.of(update->getPointerOperand()).stride != 0 &&
      out.unrolled_lanes < Emitter::max_unrolled_lanes) {
    update_each(out, *update);
    return {};
  }
  const std::optional<abi::Combine> combination = update ? combination_of(*update) : std::nullopt;
  if (!combination || out.shapes.of(update->getPointerOperand()).stride != 0)
    return update_apart(out, atomic);
  return {emit_if(
      out.builder, out.holds(update->getPointerOperand()),
      [&] { return update_once(out, *update, *combination); },
      [&] { return emit_lane_by_lane(out, atomic).front(); })};
}

} // namespace scythe::cpu
