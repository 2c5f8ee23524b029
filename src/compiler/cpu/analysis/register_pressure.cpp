#include "compiler/cpu/analysis/register_pressure.hpp"

#include "compiler/cpu/analysis/shapes.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

// In instructions, for each vector register.
constexpr unsigned small_kernel_size = 12;
constexpr unsigned formula_size = 64;
/// A formula has at least so many floating-point operations for each access to memory.
constexpr unsigned formula_density = 4;

unsigned lane_bytes(const Shapes &shapes, const Instruction &value) {
  if (value.getType()->isVoidTy() || !shapes.of(&value).is_varying())
    return 0;
  return std::max<unsigned>(4, value.getDataLayout().getTypeStoreSize(value.getType()));
}

bool is_cheap_to_widen(const Shapes &shapes, const Instruction &step) {
  if (const Value *address = getLoadStorePointerOperand(&step))
    return !step.isAtomic() && !shapes.of(address).is_varying() &&
           std::abs(*shapes.of(address).stride) <= 16;
  return !step.isAtomic() && (!isa<CallInst>(step) || isa<IntrinsicInst>(step));
}

/// For a loop of one block. What it only reads can stay in memory.
unsigned peak_bytes(const Shapes &shapes, const BasicBlock &loop) {
  SmallPtrSet<const Instruction *, 16> live;
  unsigned bytes = 0;
  const auto use = [&](const Value *value) {
    const auto *source = dyn_cast<Instruction>(value);
    if (source && source->getParent() == &loop && live.insert(source).second)
      bytes += lane_bytes(shapes, *source);
  };
  for (const PHINode &phi : loop.phis())
    use(phi.getIncomingValueForBlock(&loop));
  unsigned peak = bytes;
  for (const Instruction &step : reverse(make_range(loop.getFirstNonPHIIt(), loop.end()))) {
    if (live.erase(&step))
      bytes -= lane_bytes(shapes, step);
    for_each(step.operands(), use);
    peak = std::max(peak, bytes);
  }
  return peak;
}

bool is_mostly_arithmetic(const Function &kernel) {
  const Value *closure = kernel.getArg(0);
  unsigned operations = 0;
  unsigned accesses = 0;
  for (const Instruction &step : instructions(kernel)) {
    if (const Value *address = getLoadStorePointerOperand(&step))
      accesses += getUnderlyingObject(address) != closure;
    else
      operations += isa<FPMathOperator>(step) && !isa<PHINode>(step);
  }
  return operations >= formula_density * accesses;
}

} // namespace

bool leaves_registers_free(Function &kernel, unsigned registers) {
  const auto is_usual = [](Function &function) {
    return !function.hasFnAttribute(Attribute::Cold);
  };
  unsigned size = 0;
  for (Function *function : functions_reached(&kernel, is_usual))
    size += is_usual(*function) ? function->getInstructionCount() : 0;
  // A call saves every register that is live.
  const bool is_formula = size == kernel.getInstructionCount() && is_mostly_arithmetic(kernel);
  return size <= (is_formula ? formula_size : small_kernel_size) * registers;
}

unsigned chained_bytes(const Shapes &shapes) {
  unsigned peak = 0;
  bool has_chain = false;
  for (const Loop *loop : shapes.schedule().loops().getLoopsInPreorder()) {
    const BasicBlock &block = *loop->getHeader();
    if (!loop->isInnermost())
      continue;
    if (loop->getNumBlocks() != 1 || shapes.schedule().stop_of(block).diverges ||
        !all_of(block, [&](const Instruction &step) { return is_cheap_to_widen(shapes, step); }))
      return 0;
    has_chain |=
        any_of(block.phis(), [&](const PHINode &phi) { return lane_bytes(shapes, phi) != 0; });
    peak = std::max(peak, peak_bytes(shapes, block));
  }
  return has_chain ? peak : 0;
}

} // namespace scythe::cpu
