#include "compiler/cpu/prepare/raise.hpp"

#include "compiler/cpu/body.hpp"
#include "compiler/cpu/launch_context.hpp"
#include "compiler/cpu/structured.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// `void (abi::ErrorRecord *, const char *message)`, made on first use.
Function *error_recorder(Module &module) {
  constexpr StringLiteral name = "scythe.record_error";
  if (Function *known = module.getFunction(name))
    return known;
  IRBuilder<> builder(module.getContext());
  Type *pointer = builder.getPtrTy();
  Function *recorder =
      Function::Create(FunctionType::get(builder.getVoidTy(), {pointer, pointer}, false),
                       GlobalValue::InternalLinkage, name, module);
  recorder->addFnAttr(Attribute::Cold);
  recorder->addFnAttr(Attribute::NoInline);
  recorder->setDoesNotThrow();
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", recorder));

  Value *record = recorder->getArg(0);
  Value *was_raised = builder.CreateAtomicRMW(AtomicRMWInst::Xchg, record, builder.getInt32(1),
                                              Align(4), AtomicOrdering::Monotonic);
  const auto write_message = [&]() -> Value * {
    constexpr std::size_t room = sizeof(abi::ErrorRecord::message) - 1;
    Value *text = builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), record,
                                                     offsetof(abi::ErrorRecord, message));
    builder.CreateCall(
        module.getOrInsertFunction("strncpy", pointer, pointer, pointer, builder.getInt64Ty()),
        {text, recorder->getArg(1), builder.getInt64(room)});
    builder.CreateStore(builder.getInt8(0),
                        builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), text, room));
    return nullptr;
  };
  emit_if(builder, builder.CreateIsNull(was_raised), write_message, [] { return nullptr; });
  builder.CreateRetVoid();
  return recorder;
}

} // namespace

void return_after_raising(Function &body) {
  const SmallVector<CallInst *> raises = calls_to(Builtin::raise, body);
  for (CallInst *raise : reverse(raises)) {
    IRBuilder<> builder(raise);
    builder.CreateCall(
        error_recorder(*body.getParent()),
        {LaunchContext(builder, input(body, Input::context)).error(), raise->getArgOperand(0)});
    BasicBlock *block = raise->getParent();
    changeToUnreachable(raise);
    ReplaceInstWithInst(block->getTerminator(), ReturnInst::Create(body.getContext()));
  }
}

} // namespace scythe::cpu
