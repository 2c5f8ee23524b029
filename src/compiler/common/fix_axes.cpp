#include "compiler/common/fix_axes.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace scythe {
namespace {

std::optional<unsigned> known_answer(Builtin query, unsigned axis, const KernelInfo &info) {
  const bool is_size = query == Builtin::global_size || query == Builtin::local_size ||
                       query == Builtin::group_count;
  if (axis >= info.dimensions || info.kind == abi::KernelKind::single_task)
    return is_size ? 1 : 0;
  if (query == Builtin::local_size && info.work_group_size[axis] != 0)
    return info.work_group_size[axis];
  if (query == Builtin::local_id && info.work_group_size[axis] == 1)
    return 0;
  return std::nullopt;
}

} // namespace

void fix_axes(Function &function) {
  const KernelInfo info = is_kernel(function) ? kernel_info(function) : KernelInfo{.dimensions = 3};
  for (Builtin query :
       {Builtin::global_id, Builtin::global_size, Builtin::global_offset, Builtin::local_id,
        Builtin::local_size, Builtin::group_id, Builtin::group_count})
    for (CallInst *call : calls_to(query, function)) {
      IRBuilder<> builder(call);
      const auto along = [&](unsigned axis) -> Value * {
        if (const std::optional<unsigned> answer = known_answer(query, axis, info))
          return builder.getInt64(*answer);
        return builder.CreateCall(call->getCalledFunction(), builder.getInt32(axis));
      };
      Value *axis = call->getArgOperand(0);
      const bool is_fixed = isa<ConstantInt>(axis);
      Value *answer = along(is_fixed ? constant_argument<unsigned>(*call, 0) : 0);
      for (unsigned other = 1; !is_fixed && other < 3; ++other)
        answer = builder.CreateSelect(builder.CreateICmpEQ(axis, builder.getInt32(other)),
                                      along(other), answer);
      call->replaceAllUsesWith(answer);
      call->eraseFromParent();
    }
}

} // namespace scythe
