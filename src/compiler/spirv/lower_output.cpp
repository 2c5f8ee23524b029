#include "compiler/spirv/lower_output.hpp"

#include "compiler/common/call_library.hpp"
#include "compiler/common/scalar_bits.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"
#include "compiler/spirv/entry.hpp"

#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

void lower_raise(CallInst &call) {
  IRBuilder<> builder(&call);
  call_library(builder, "__scythe_spirv_raise", builder.getVoidTy(),
               {read_word(builder, abi::spirv_outbox), call.getArgOperand(0)});
  BasicBlock *block = call.getParent();
  changeToUnreachable(&call);
  block->getTerminator()->eraseFromParent();
  ReturnInst::Create(block->getContext(), block);
}

Value *as_word(IRBuilder<> &builder, Value *value) {
  const Type *type = value->getType();
  if (type->isPointerTy())
    return builder.CreatePtrToInt(value, builder.getInt64Ty());
  if (type->isIntegerTy())
    return builder.CreateZExtOrTrunc(value, builder.getInt64Ty());
  return type->isDoubleTy() ? to_bits(builder, value) : builder.getInt64(0);
}

void lower_printf(CallBase &call) {
  IRBuilder<> builder(&call);
  const unsigned count = call.arg_size() - 1;
  BasicBlock &start = call.getFunction()->getEntryBlock();
  Value *words =
      IRBuilder<>(&start, start.begin()).CreateAlloca(ArrayType::get(builder.getInt64Ty(), count));
  for (unsigned index = 0; index < count; ++index)
    builder.CreateStore(as_word(builder, call.getArgOperand(index + 1)),
                        builder.CreateConstGEP1_32(builder.getInt64Ty(), words, index));
  replace_call(call, call_library(builder, "__scythe_spirv_print", call.getType(),
                                  {read_word(builder, abi::spirv_outbox), call.getArgOperand(0),
                                   words, builder.getInt32(count)}));
}

} // namespace

void lower_output(Module &module) {
  for (CallInst *call : calls_to(Builtin::raise, module))
    lower_raise(*call);
  for (CallBase *call : calls_of(module.getFunction("printf")))
    lower_printf(*call);
}

} // namespace scythe::spirv
