#include "compiler/common/return_raises.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"
#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace scythe {
namespace {

/// Without the promises that an early return breaks.
AttributeList weakened(AttributeList attributes, const Function &function) {
  LLVMContext &context = function.getContext();
  for (const Attribute::AttrKind kind : {Attribute::NoReturn, Attribute::Memory})
    attributes = attributes.removeFnAttribute(context, kind);
  for (unsigned index = 0; index < function.arg_size(); ++index)
    attributes = attributes.removeParamAttribute(context, index, Attribute::Returned);
  return attributes.removeAttributesAtIndex(context, AttributeList::ReturnIndex);
}

/// Moves the body to a function that takes one more pointer.
Function &add_message_parameter(Function &old) {
  SmallVector<Type *> parameters(old.getFunctionType()->params());
  parameters.push_back(PointerType::getUnqual(old.getContext()));
  Function &function = *Function::Create(FunctionType::get(old.getReturnType(), parameters, false),
                                         old.getLinkage(), "", old.getParent());
  function.copyAttributesFrom(&old);
  function.setAttributes(weakened(old.getAttributes(), old));
  function.copyMetadata(&old, 0);
  function.takeName(&old);
  function.splice(function.begin(), &old);
  for (Argument &parameter : old.args())
    parameter.replaceAllUsesWith(function.getArg(parameter.getArgNo()));
  return function;
}

void call_and_check(CallBase &old, Function &callee) {
  IRBuilder<> builder(&old);
  BasicBlock &start = old.getFunction()->getEntryBlock();
  Value *place = IRBuilder<>(&start, start.begin()).CreateAlloca(builder.getPtrTy());
  builder.CreateStore(ConstantPointerNull::get(builder.getPtrTy()), place);
  SmallVector<Value *> arguments(old.arg_begin(), old.arg_begin() + callee.arg_size() - 1);
  arguments.push_back(place);
  CallInst *call = builder.CreateCall(&callee, arguments);
  call->setCallingConv(callee.getCallingConv());
  call->setAttributes(weakened(old.getAttributes(), callee));

  Value *message = builder.CreateLoad(builder.getPtrTy(), place);
  builder.SetInsertPoint(
      SplitBlockAndInsertIfThen(builder.CreateIsNotNull(message), &old, /*Unreachable=*/true,
                                MDBuilder(old.getContext()).createUnlikelyBranchWeights()));
  call_builtin(builder, Builtin::raise, builder.getVoidTy(), message);
  replace_call(old, call->getType()->isVoidTy() ? nullptr : call);
}

void return_instead(CallInst &raise) {
  BasicBlock &block = *raise.getParent();
  Function &function = *block.getParent();
  IRBuilder<>(&raise).CreateStore(raise.getArgOperand(0), function.getArg(function.arg_size() - 1));
  changeToUnreachable(&raise);
  Type *result = function.getReturnType();
  ReplaceInstWithInst(block.getTerminator(),
                      ReturnInst::Create(block.getContext(), result->isVoidTy()
                                                                 ? nullptr
                                                                 : Constant::getNullValue(result)));
}

} // namespace

void return_raises(Module &module) {
  Function *raise = module.getFunction(name_of(Builtin::raise));
  if (!raise)
    return;
  SmallVector<Function *> changed;
  for (Function *old : functions_reaching(raise)) {
    if (old == raise || is_kernel(*old))
      continue;
    Function *function = changed.emplace_back(&add_message_parameter(*old));
    for (CallBase *call : calls_of(old))
      call_and_check(*call, *function);
    old->replaceAllUsesWith(function);
    old->eraseFromParent();
  }
  for (Function *function : changed) {
    const SmallVector<CallInst *> raises = calls_to(Builtin::raise, *function);
    for (CallInst *call : reverse(raises))
      return_instead(*call);
  }
}

} // namespace scythe
