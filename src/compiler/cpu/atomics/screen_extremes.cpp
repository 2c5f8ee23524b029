#include "compiler/cpu/atomics/screen_extremes.hpp"

#include "compiler/cpu/atomics/local.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// How the operand compares with what is in memory when it may replace that.
std::optional<CmpInst::Predicate> test_for(const AtomicRMWInst &update) {
  switch (update.getOperation()) {
  case AtomicRMWInst::Min:
    return CmpInst::ICMP_SLT;
  case AtomicRMWInst::Max:
    return CmpInst::ICMP_SGT;
  case AtomicRMWInst::UMin:
    return CmpInst::ICMP_ULT;
  case AtomicRMWInst::UMax:
    return CmpInst::ICMP_UGT;
  case AtomicRMWInst::FMin:
    return CmpInst::FCMP_ULT;
  case AtomicRMWInst::FMax:
    return CmpInst::FCMP_UGT;
  default:
    return std::nullopt;
  }
}

void screen(AtomicRMWInst &update, CmpInst::Predicate test) {
  IRBuilder<> builder(&update);
  // Not an atomic load, which would run lane by lane. On x86 an aligned one is as good.
  Value *seen = builder.CreateAlignedLoad(update.getType(), update.getPointerOperand(),
                                          update.getAlign(), /*isVolatile=*/true);
  BasicBlock *look = update.getParent();
  Instruction *end = SplitBlockAndInsertIfThen(
      builder.CreateCmp(test, update.getValOperand(), seen), update.getIterator(), false);
  BasicBlock *rest = update.getParent();
  update.moveBefore(end->getIterator());
  if (update.use_empty())
    return;
  PHINode *former = PHINode::Create(update.getType(), 2, "", rest->begin());
  update.replaceAllUsesWith(former);
  former->addIncoming(seen, look);
  former->addIncoming(&update, update.getParent());
}

} // namespace

void screen_extremes(Function &kernel) {
  for (Instruction *instruction : to_vector(make_pointer_range(instructions(kernel))))
    if (auto *update = dyn_cast<AtomicRMWInst>(instruction);
        update && update->getOrdering() == AtomicOrdering::Monotonic &&
        !is_local(update->getPointerOperand()))
      if (const std::optional<CmpInst::Predicate> test = test_for(*update))
        screen(*update, *test);
}

} // namespace scythe::cpu
