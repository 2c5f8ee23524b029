#include "compiler/nvptx/lower_root_barriers.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/nvptx/device_library.hpp"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace scythe::nvptx {

void lower_root_barriers(Function &kernel) {
  const SmallVector<CallInst *> barriers = calls_to(Builtin::root_barrier, kernel);
  if (barriers.empty())
    return;

  // Room for the library's `Block`, under a key that nothing else can have.
  IRBuilder<> builder(&*kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  Value *block = call_library(builder, name_of(Builtin::group_memory), builder.getPtrTy(),
                              {&kernel, builder.getInt64(8), builder.getInt64(4)});
  const auto tell = [&](StringRef event) {
    call_library(builder, "__scythe_root_" + event, builder.getVoidTy(), block)->setConvergent();
  };
  tell("enter");
  for (Instruction &instruction : instructions(kernel))
    if (isa<ReturnInst>(instruction) || called_builtin(instruction) == Builtin::raise) {
      builder.SetInsertPoint(&instruction);
      tell("leave");
    }
  for (CallInst *barrier : barriers) {
    builder.SetInsertPoint(barrier);
    tell("wait");
    barrier->eraseFromParent();
  }
}

} // namespace scythe::nvptx
