#include "compiler/spirv/groups/use_sub_groups.hpp"

#include "compiler/common/call_library.hpp"
#include "compiler/common/convergence.hpp"
#include "compiler/common/expand_meetings.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

using namespace llvm;

namespace scythe::spirv {

bool suits_own_sub_groups(Function &kernel) {
  SmallVector<CallInst *> masked = calls_to(Builtin::meet, kernel);
  append_range(masked, calls_to(Builtin::masked_barrier, kernel));
  if (masked.empty())
    return true;
  const DenseSet<const BasicBlock *> divergent = find_divergent_blocks(kernel);
  return none_of(masked,
                 [&](const CallInst *call) { return divergent.contains(call->getParent()); });
}

void use_sub_groups(Entry &entry) {
  Function &kernel = *entry.function;
  const unsigned size = entry.sub_group_size();
  expand_meetings(kernel);
  for (CallInst *call : calls_to(Builtin::shuffle, kernel)) {
    IRBuilder<> builder(call);
    call->setArgOperand(1, builder.CreateURem(call->getArgOperand(1), builder.getInt32(size)));
  }
  // The device's own reductions promise no order.
  for (CallInst *call : calls_to(Builtin::reduce, kernel)) {
    IRBuilder<> builder(call);
    SmallVector<Value *> arguments{
        call_builtin(builder, Builtin::lane_id, builder.getInt32Ty(), {})};
    append_range(arguments, call->args());
    arguments.push_back(builder.getInt32(size));
    replace_call(*call, call_library(builder, "__scythe_spirv_reduce", call->getType(), arguments));
  }
}

} // namespace scythe::spirv
