#include "compiler/cpu/cost_model.hpp"

#include "compiler/common/leaves.hpp"
#include "compiler/cpu/analysis/address.hpp"
#include "compiler/cpu/widen/calls.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

using namespace llvm;

namespace scythe::cpu {
namespace {

// Costs are in issue slots of a core that has four in each cycle.
constexpr double vector_operation = 2;
/// For each lane. Recent Intel cores need about 4, and AMD's about 10.
constexpr double gathered_lane = 6;
constexpr double scattered_lane = 7;
/// For each lane, on top of the operation itself.
constexpr double lane_loop = 4;
constexpr double barrier = 12;
constexpr double trips_of_a_loop = 10;
/// A loop that lanes leave at different times runs for as long as the slowest needs.
constexpr double divergent_loop_waste = 1.5;
/// A branch that differs between work-items is often mispredicted when they run in turn.
constexpr double divergent_branch = 6;

double scalar_cost(const Instruction &instruction) {
  if (isa<PHINode, GetElementPtrInst, AllocaInst, FreezeInst, ExtractElementInst, InsertElementInst,
          ExtractValueInst, TruncInst, ZExtInst, SExtInst, BitCastInst>(instruction))
    return 0;
  if (called_builtin(instruction))
    return barrier;
  if (isa<LoadInst, StoreInst>(instruction))
    return 1.5 * leaves_of(getLoadStoreType(&instruction), instruction.getDataLayout()).size();
  if (instruction.isIntDivRem() || instruction.getOpcode() == Instruction::FDiv)
    return 12;
  if (const auto *call = dyn_cast<CallInst>(&instruction); call && call->hasFnAttr(Attribute::Cold))
    return 0;
  if (isa<CallInst>(instruction))
    return isa<IntrinsicInst>(instruction) ? 2 : 80;
  return instruction.getType()->isFloatingPointTy() ? 2 : 1;
}

class Model {
public:
  Model(const Shapes &shapes, const Isa &isa)
      : shapes_(shapes), width_(shapes.width()),
        registers_(std::max(1.0, width_ * 4 / isa.vector_bytes)) {}

  double vector_cost(const Instruction &instruction) const {
    const double scalar = scalar_cost(instruction);
    if (const Value *address = getLoadStorePointerOperand(&instruction))
      return access_cost(instruction, address);
    if (!shapes_.of(&instruction).is_varying() || called_builtin(instruction) ||
        instruction.isTerminator())
      return scalar;
    const auto *call = dyn_cast<CallInst>(&instruction);
    const bool is_combined =
        isa<AtomicRMWInst>(instruction) && shapes_.of(instruction.getOperand(0)).stride == 0;
    if (!is_combined && (instruction.isAtomic() || (call && !has_vector_form(*call))))
      return width_ * (scalar + lane_loop);
    return registers_ * std::max(scalar, scalar == 0 ? 1 : vector_operation);
  }

private:
  double access_cost(const Instruction &access, const Value *address) const {
    const Shape shape = shapes_.of(address);
    const double size = access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access));
    if (shape.stride == 0)
      return scalar_cost(access);
    if (shape.stride && std::abs(*shape.stride) <= 4 * size)
      return registers_ * vector_operation * std::ceil(std::abs(*shape.stride) / 4.0);
    const double apart = width_ * (isa<StoreInst>(access) ? scattered_lane : gathered_lane);
    return shape.is_varying() && may_be_adjacent(shapes_, access) ? apart / 2 : apart;
  }

  const Shapes &shapes_;
  double width_;
  double registers_;
};

} // namespace

double widened_cost(const Shapes &shapes, const Function &body, const Isa &isa) {
  const Schedule &schedule = shapes.schedule();
  const Model model(shapes, isa);
  double scalar_total = 0;
  double vector_total = 0;
  for (const BasicBlock &block : body) {
    double scalar = schedule.stop_of(block).diverges ? divergent_branch : 0;
    double vector = 0;
    for (const Instruction &instruction : block) {
      scalar += scalar_cost(instruction);
      vector += model.vector_cost(instruction);
    }
    for (const Loop *loop = schedule.loops().getLoopFor(&block); loop;
         loop = loop->getParentLoop()) {
      const bool keeps_lanes = schedule.stop_of(*loop->getHeader()).mask_source.has_value();
      scalar *= trips_of_a_loop;
      vector *= trips_of_a_loop * (keeps_lanes ? 1 : divergent_loop_waste);
    }
    scalar_total += scalar;
    vector_total += vector;
  }
  return vector_total / (shapes.width() * scalar_total);
}

} // namespace scythe::cpu
