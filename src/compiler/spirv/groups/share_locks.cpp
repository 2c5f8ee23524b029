#include "compiler/spirv/groups/share_locks.hpp"

#include "compiler/spirv/groups/hub.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace scythe::spirv {

void share_locks(Function &kernel) {
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  const auto has_atomic = [](const BasicBlock *block) {
    return any_of(*block, [](const Instruction &instruction) { return instruction.isAtomic(); });
  };
  SmallVector<std::pair<BasicBlock *, BasicBlock *>> retries;
  for (const Loop *loop : loops.getLoopsInPreorder())
    if (any_of(loop->blocks(), has_atomic))
      retries.emplace_back(loop->getLoopLatch(), loop->getHeader());

  SmallVector<CallInst *> halts;
  for (const auto &[latch, header] : retries) {
    IRBuilder<> builder(SplitEdge(latch, header)->getTerminator());
    halts.push_back(builder.CreateIntrinsic(Intrinsic::donothing, {}));
  }
  build_hub(kernel, halts, Pace::apart, [](IRBuilderBase &hub, Value *has_returned) {
    return Turn{.may_go = hub.getTrue(), .is_over = has_returned};
  });
}

} // namespace scythe::spirv
