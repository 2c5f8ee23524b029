#include "compiler/common/place_group_memory.hpp"

#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe {

std::uint64_t place_group_memory(Function &kernel) {
  constexpr std::uint64_t local_memory_alignment = 128;
  const SmallVector<CallInst *> variables = calls_to(Builtin::group_memory, kernel);
  const SmallVector<CallInst *> accessors = calls_to(Builtin::local_memory, kernel);
  if (variables.empty())
    return 0;

  IRBuilder<> builder(&*kernel.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  FunctionCallee query =
      kernel.getParent()->getOrInsertFunction(name_of(Builtin::local_memory), builder.getPtrTy());
  set_builtin_attributes(*cast<Function>(query.getCallee()));
  Value *base = builder.CreateCall(query);

  std::uint64_t size = 0;
  DenseMap<const Value *, Value *> address_by_key;
  for (CallInst *call : variables) {
    Value *&address = address_by_key[call->getArgOperand(0)];
    if (!address) {
      size = alignTo(size, constant_argument<std::uint64_t>(*call, 2));
      address = builder.CreateInBoundsPtrAdd(base, builder.getInt64(size));
      size += constant_argument<std::uint64_t>(*call, 1);
    }
    call->replaceAllUsesWith(address);
  }
  size = alignTo(size, local_memory_alignment);
  Value *dynamic = builder.CreateInBoundsPtrAdd(base, builder.getInt64(size));
  for (CallInst *call : accessors)
    call->replaceAllUsesWith(dynamic);
  for (CallInst *call : concat<CallInst *const>(variables, accessors))
    call->eraseFromParent();
  return size;
}

} // namespace scythe
