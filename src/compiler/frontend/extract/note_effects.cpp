#include "compiler/frontend/extract/note_effects.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <scythe/abi/builtins.hpp>
#include <scythe/abi/descriptor.hpp>

using namespace llvm;

namespace scythe::frontend {
namespace {

bool is_shared_volatile_access(const Instruction &instruction) {
  const Value *address = getLoadStorePointerOperand(&instruction);
  return address && instruction.isVolatile() && !isa<AllocaInst>(getUnderlyingObject(address));
}

/// Every operation on a matrix asks this, to learn which lanes hold its elements.
bool lays_out_matrix(const Instruction &instruction) {
  return called_builtin(instruction) == Builtin::has &&
         constant_argument<abi::Feature>(cast<CallInst>(instruction), 0) ==
             abi::Feature::matrix_tiles;
}

} // namespace

void note_effects(Function &kernel, unsigned global_count) {
  KernelInfo info = kernel_info(kernel);
  for (Function *function : functions_reached(&kernel)) {
    if (builtin_of(*function) == Builtin::raise)
      info.flags |= abi::may_raise;
    if (builtin_of(*function) == Builtin::device_global)
      info.global_count = global_count;
    if (builtin_of(*function) == Builtin::root_barrier)
      info.flags |= abi::synchronises_groups;
    if (any_of(instructions(function), lays_out_matrix))
      info.flags |= abi::needs_whole_sub_groups;
    if (function->getName() == "printf")
      info.flags |= abi::prints;
    if (info.kind == abi::KernelKind::nd_range &&
        any_of(instructions(function), is_shared_volatile_access))
      info.flags |= abi::expects_lockstep;
  }
  set_kernel_info(kernel, info);
}

} // namespace scythe::frontend
