#include "compiler/spirv/write/spaces.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace scythe::spirv {

Spaces::Spaces(const Function &function, bool is_entry) {
  if (is_entry) {
    block_ = function.getArg(0);
    spaces_[block_] = spv::StorageClassFunction;
    spaces_[function.getArg(1)] = spv::StorageClassWorkgroup;
  }
  SmallVector<const Instruction *> pointers;
  for (const BasicBlock *block : ReversePostOrderTraversal(&function))
    for (const Instruction &instruction : *block)
      if (instruction.getType()->isPointerTy())
        pointers.push_back(&instruction);

  // A class only ever goes from unknown to a certain one, and from there to generic.
  const auto settle = [&](std::optional<spv::StorageClass> otherwise) {
    for (bool changed = true; std::exchange(changed, false);)
      for (const Instruction *pointer : pointers) {
        const std::optional<spv::StorageClass> before = known(pointer);
        std::optional<spv::StorageClass> after = infer(*pointer);
        if (!after)
          after = before ? before : otherwise;
        if (after == before || before == spv::StorageClassGeneric)
          continue;
        spaces_[pointer] = before ? spv::StorageClassGeneric : *after;
        changed = true;
      }
  };
  settle(std::nullopt);
  settle(spv::StorageClassGeneric);
}

spv::StorageClass Spaces::of(const Value *pointer) const {
  return known(pointer).value_or(spv::StorageClassGeneric);
}

std::optional<spv::StorageClass> Spaces::known(const Value *pointer) const {
  if (const auto found = spaces_.find(pointer); found != spaces_.end())
    return found->second;
  if (isa<ConstantPointerNull>(pointer))
    return spv::StorageClassCrossWorkgroup;
  return isa<Argument>(pointer) ? std::optional(spv::StorageClassGeneric) : std::nullopt;
}

std::optional<spv::StorageClass> Spaces::infer(const Instruction &pointer) const {
  if (isa<AllocaInst>(pointer))
    return spv::StorageClassFunction;
  // The host wrote the block, so no pointer in it leads to local or private memory.
  if (isa<LoadInst>(pointer) && getUnderlyingObject(pointer.getOperand(0), 0) == block_)
    return spv::StorageClassCrossWorkgroup;
  if (!isa<GetElementPtrInst, PHINode, SelectInst, FreezeInst>(pointer))
    return spv::StorageClassGeneric;

  std::optional<spv::StorageClass> common;
  for (const Value *operand : pointer.operand_values())
    if (const auto space = operand->getType()->isPointerTy() ? known(operand) : std::nullopt)
      common = !common || common == space ? space : spv::StorageClassGeneric;
  return common;
}

} // namespace scythe::spirv
