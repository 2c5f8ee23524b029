#include "compiler/cpu/finish/narrow_gathers.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

Use *addresses_of(Instruction &instruction) {
  auto *call = dyn_cast<IntrinsicInst>(&instruction);
  if (call && call->getIntrinsicID() == Intrinsic::masked_gather)
    return &call->getArgOperandUse(0);
  if (call && call->getIntrinsicID() == Intrinsic::masked_scatter)
    return &call->getArgOperandUse(1);
  return nullptr;
}

Value *extended_here(IRBuilderBase &builder, Value *indices, const DataLayout &layout) {
  using namespace PatternMatch;
  Type *words = indices->getType()->getWithNewBitWidth(32);
  Value *source = nullptr;
  if (match(indices, m_SExtLike(m_Value(source))) && source->getType() == words)
    return builder.CreateSExt(source, indices->getType());
  if (ComputeMaxSignificantBits(indices, layout) > 32)
    return indices;
  Value *narrow = match(indices, m_ZExt(m_Value(source))) ? builder.CreateZExtOrTrunc(source, words)
                                                          : builder.CreateTrunc(indices, words);
  return builder.CreateSExt(narrow, indices->getType());
}

/// Passes over steps that add the same to every lane, and collects them.
GetElementPtrInst *step_that_parts_lanes(Value *addresses,
                                         SmallVectorImpl<GetElementPtrInst *> &shared) {
  auto *step = dyn_cast<GetElementPtrInst>(addresses);
  if (!step || step->getNumIndices() != 1)
    return nullptr;
  Type *index = step->getOperand(1)->getType();
  if (!index->isVectorTy())
    return step_that_parts_lanes(shared.emplace_back(step)->getPointerOperand(), shared);
  return index->isIntOrIntVectorTy(64) && !step->getPointerOperandType()->isVectorTy() ? step
                                                                                       : nullptr;
}

} // namespace

void narrow_gathers(Function &function) {
  SmallVector<WeakTrackingVH> replaced;
  for (Instruction &access : instructions(function)) {
    Use *addresses = addresses_of(access);
    SmallVector<GetElementPtrInst *> shared;
    GetElementPtrInst *step = addresses ? step_that_parts_lanes(addresses->get(), shared) : nullptr;
    if (!step)
      continue;
    IRBuilder<> builder(&access);
    Value *base = step->getPointerOperand();
    for (GetElementPtrInst *later : shared)
      base = builder.CreateGEP(later->getSourceElementType(), base, later->getOperand(1));
    replaced.emplace_back(addresses->get());
    addresses->set(
        builder.CreateGEP(step->getSourceElementType(), base,
                          extended_here(builder, step->getOperand(1), function.getDataLayout())));
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(replaced);
}

} // namespace scythe::cpu
