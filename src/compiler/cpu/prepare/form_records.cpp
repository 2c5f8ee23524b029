#include "compiler/cpu/prepare/form_records.hpp"

#include "compiler/common/split_composites.hpp"
#include "compiler/cpu/analysis/address.hpp"
#include "compiler/cpu/prepare/pack_records.hpp"

#include <llvm/IR/DataLayout.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// In instructions. LLVM's pass takes time that grows as the square of a block's size.
constexpr std::size_t max_block_size = 4096;

/// LLVM's pass merges neighbouring pointers as integers, which hides the array that each is of.
void restore_captured_pointers(Function &body) {
  for (Instruction &cast : make_early_inc_range(instructions(body))) {
    auto *load = isa<IntToPtrInst>(cast) ? dyn_cast<LoadInst>(cast.getOperand(0)) : nullptr;
    if (!load || !load->getType()->isIntegerTy(64) || !reads_constant_input(*load))
      continue;
    cast.replaceAllUsesWith(IRBuilder<>(load).CreateAlignedLoad(
        cast.getType(), load->getPointerOperand(), load->getAlign()));
    cast.eraseFromParent();
  }
}

} // namespace

void form_records(Function &body, Variant variant, const Steps &steps) {
  if (any_of(body, [](const BasicBlock &block) { return block.size() > max_block_size; }))
    return;
  steps.optimise(body, "load-store-vectorizer");
  SmallVector<Instruction *> merged;
  for (Instruction &instruction : instructions(body))
    if (is_masked_access(instruction) ||
        (isa<LoadInst, StoreInst>(instruction) && getLoadStoreType(&instruction)->isVectorTy()))
      merged.push_back(&instruction);
  if (merged.empty())
    return;

  // Where the lanes' records overlap, as a stencil's do, each field is a plain vector already.
  const Shapes shapes(body, variant);
  erase_if(merged, [&](Instruction *access) {
    if (is_masked_access(*access))
      return false;
    const std::optional<std::int64_t> stride = shapes.of(getLoadStorePointerOperand(access)).stride;
    const std::int64_t size = body.getDataLayout().getTypeStoreSize(getLoadStoreType(access));
    return !stride || std::abs(*stride) >= size;
  });
  for (Instruction *access : merged)
    split_composite(*access);
  pack_records(body);
  steps.optimise(body, "instsimplify");
  restore_captured_pointers(body);
  steps.optimise(body, "dce,lcssa");
}

} // namespace scythe::cpu
