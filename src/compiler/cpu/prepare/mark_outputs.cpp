#include "compiler/cpu/prepare/mark_outputs.hpp"

#include "compiler/cpu/body.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// Where in the closure the pointer that `address` comes from was captured, if it was.
std::optional<std::int64_t> capture_of(const Value *address, const Function &body) {
  const auto *pointer = dyn_cast<LoadInst>(getUnderlyingObject(address));
  std::int64_t offset = 0;
  if (pointer &&
      GetPointerBaseWithConstantOffset(pointer->getPointerOperand(), offset,
                                       body.getDataLayout()) == input(body, Input::closure))
    return offset;
  return std::nullopt;
}

} // namespace

void mark_outputs(Function &body) {
  if (any_of(instructions(body),
             [](const Instruction &step) { return step.isAtomic() || step.isVolatile(); }))
    return;

  SmallDenseMap<std::int64_t, SmallVector<Instruction *, 1>> accesses;
  for (Instruction &instruction : instructions(body))
    if (const Value *address = getLoadStorePointerOperand(&instruction))
      if (const std::optional<std::int64_t> capture = capture_of(address, body))
        accesses[*capture].push_back(&instruction);

  const LoopInfo loops{DominatorTree(body)};
  for (const auto &[capture, uses] : accesses)
    if (uses.size() == 1 && isa<StoreInst>(uses[0]) && !loops.getLoopFor(uses[0]->getParent()))
      uses[0]->setMetadata(output_mark, MDNode::get(body.getContext(), {}));
}

} // namespace scythe::cpu
