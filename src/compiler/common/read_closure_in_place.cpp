#include "compiler/common/read_closure_in_place.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace scythe {
namespace {

/// A parameter that was passed by value may count on more alignment than its type has.
bool is_only_read_by_callee(const Use &use, Align available) {
  const auto *call = dyn_cast<CallInst>(use.getUser());
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  const unsigned index = use.getOperandNo();
  return callee && !callee->isIntrinsic() && call->isArgOperand(&use) &&
         !call->isByValArgument(index) && call->onlyReadsMemory(index) &&
         call->doesNotCapture(index) && callee->getParamAlign(index).valueOrOne() <= available;
}

/// Appends the reads and lifetime markers of `address`. Returns false if it has any other use.
bool collect_reads(Value &address, const MemCpyInst &copy, SmallVectorImpl<Instruction *> &reads) {
  return all_of(address.uses(), [&](Use &use) {
    auto *user = cast<Instruction>(use.getUser());
    if (user == &copy)
      return true;
    if (isa<GetElementPtrInst>(user))
      return collect_reads(*user, copy, reads);
    reads.push_back(user);
    const auto *transfer = dyn_cast<MemCpyInst>(user);
    return isa<LoadInst>(user) || user->isLifetimeStartOrEnd() ||
           is_only_read_by_callee(use, copy.getSourceAlign().valueOrOne()) ||
           (transfer && &use == &transfer->getRawSourceUse());
  });
}

/// They may be those of the copy.
void forget_alignments(CallInst &call) {
  for (unsigned index = 0; index < call.arg_size(); ++index)
    if (!call.isByValArgument(index))
      call.removeParamAttr(index, Attribute::Alignment);
}

void try_to_drop(MemCpyInst &copy, Argument &closure) {
  std::int64_t offset = 0;
  auto *slot = dyn_cast<AllocaInst>(copy.getRawDest());
  SmallVector<Instruction *> reads;
  if (!slot ||
      GetPointerBaseWithConstantOffset(copy.getRawSource(), offset, copy.getDataLayout()) !=
          &closure ||
      !collect_reads(*slot, copy, reads))
    return;

  const Align alignment = copy.getSourceAlign().valueOrOne();
  for (Instruction *read : reads) {
    if (auto *load = dyn_cast<LoadInst>(read))
      load->setAlignment(std::min(load->getAlign(), alignment));
    else if (auto *transfer = dyn_cast<MemCpyInst>(read))
      transfer->setSourceAlignment(std::min(transfer->getSourceAlign().valueOrOne(), alignment));
    else if (!read->isLifetimeStartOrEnd())
      forget_alignments(cast<CallInst>(*read));
    else
      read->eraseFromParent();
  }
  copy.eraseFromParent();
  IRBuilder<> builder(slot);
  slot->replaceAllUsesWith(builder.CreateInBoundsPtrAdd(&closure, builder.getInt64(offset)));
  slot->eraseFromParent();
}

} // namespace

void read_closure_in_place(Function &kernel) {
  SmallVector<MemCpyInst *> copies;
  for (Instruction &instruction : instructions(kernel))
    if (auto *copy = dyn_cast<MemCpyInst>(&instruction))
      copies.push_back(copy);
  // In program order, so that a copy of a copy goes too.
  for (MemCpyInst *copy : copies)
    try_to_drop(*copy, *kernel.getArg(0));
}

} // namespace scythe
