#include "compiler/nvptx/pin_optional_maths.hpp"

#include "compiler/common/loop_analyses.hpp"
#include "compiler/nvptx/expand_maths.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

constexpr std::size_t max_speculated_calls = 8;

bool is_skipped_by_some_trips(const BasicBlock &block, const LoopAnalyses &analyses) {
  const Loop *loop = analyses.loops.getLoopFor(&block);
  return loop && any_of(predecessors(loop->getHeader()), [&](const BasicBlock *latch) {
           return loop->contains(latch) && !analyses.dominators.dominates(&block, latch);
         });
}

/// LLVM does not speculate assembly, and `ptxas` drops the move.
void pin(Use &argument) {
  Type *type = argument->getType();
  if (isa<Constant>(argument) || (!type->isFloatTy() && !type->isDoubleTy()))
    return;
  InlineAsm *move = InlineAsm::get(FunctionType::get(type, type, false),
                                   type->isFloatTy() ? "mov.b32 $0, $1;" : "mov.b64 $0, $1;",
                                   type->isFloatTy() ? "=f,f" : "=d,d", false);
  CallInst *call = IRBuilder<>(cast<Instruction>(argument.getUser())).CreateCall(move, {argument});
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  call->addFnAttr(Attribute::WillReturn);
  argument.set(call);
}

} // namespace

void pin_optional_maths(Function &kernel) {
  const LoopAnalyses analyses(kernel);
  SmallVector<IntrinsicInst *> calls;
  for (Instruction &instruction : instructions(kernel))
    if (auto *call = dyn_cast<IntrinsicInst>(&instruction);
        call && is_library_maths(*call) && !call->hasApproxFunc() &&
        is_skipped_by_some_trips(*call->getParent(), analyses))
      calls.push_back(call);
  if (calls.size() > max_speculated_calls)
    for (IntrinsicInst *call : calls)
      for_each(call->args(), pin);
}

} // namespace scythe::nvptx
