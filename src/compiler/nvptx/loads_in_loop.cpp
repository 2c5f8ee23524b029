#include "compiler/nvptx/loads_in_loop.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/nvptx/target.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

bool may_take_private_memory(const Instruction &instruction) {
  return isa<AllocaInst, CallInst>(instruction) && !isa<IntrinsicInst>(instruction) &&
         !called_builtin(instruction);
}

} // namespace

bool loads_in_loop(const Entry &entry) {
  Function &kernel = *entry.function;
  if (entry.info.flags & abi::synchronises_groups ||
      any_of(instructions(kernel), may_take_private_memory))
    return false;
  const DominatorTree dominators(kernel);
  const LoopInfo loops(dominators);
  return any_of(instructions(kernel), [&](const Instruction &instruction) {
    return is_plain_global_load(instruction) && loops.getLoopFor(instruction.getParent());
  });
}

} // namespace scythe::nvptx
