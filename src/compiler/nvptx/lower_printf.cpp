#include "compiler/nvptx/lower_printf.hpp"

#include "compiler/nvptx/device_library.hpp"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// The driver knows `ll`, but not the other lengths of that size.
std::string with_known_lengths(StringRef format) {
  std::string result;
  bool in_conversion = false;
  for (char letter : format) {
    if (in_conversion && StringRef("jzt").contains(letter))
      result += "ll";
    else
      result += letter;
    in_conversion = in_conversion ? StringRef("-+ #*.0123456789").contains(letter) : letter == '%';
  }
  return result;
}

Value *format_for_driver(IRBuilder<> &builder, Value *format) {
  StringRef text;
  if (!getConstantStringInfo(format, text))
    return format;
  const std::string known = with_known_lengths(text);
  return known == text ? format : builder.CreateGlobalString(known, "format");
}

Value *pack(IRBuilder<> &builder, ArrayRef<Value *> arguments) {
  if (arguments.empty())
    return Constant::getNullValue(builder.getPtrTy());
  SmallVector<Type *> types;
  for (const Value *argument : arguments)
    types.push_back(argument->getType());
  StructType *layout = StructType::get(builder.getContext(), types);
  BasicBlock &start = builder.GetInsertBlock()->getParent()->getEntryBlock();
  AllocaInst *packed = IRBuilder<>(&start, start.begin()).CreateAlloca(layout);
  packed->setAlignment(Align(8));
  for (const auto [index, argument] : enumerate(arguments))
    builder.CreateStore(argument, builder.CreateStructGEP(layout, packed, index));
  return packed;
}

} // namespace

void lower_printf(Module &module) {
  Function *printf = module.getFunction("printf");
  if (!printf)
    return;
  for (User *user : make_early_inc_range(printf->users())) {
    auto *call = cast<CallInst>(user);
    IRBuilder<> builder(call);
    const SmallVector<Value *> arguments(drop_begin(call->args()));
    call->replaceAllUsesWith(call_library(
        builder, "vprintf", call->getType(),
        {format_for_driver(builder, call->getArgOperand(0)), pack(builder, arguments)}));
    call->eraseFromParent();
  }
  printf->eraseFromParent();
}

} // namespace scythe::nvptx
