#include "compiler/frontend/extract/replace_host_addresses.hpp"

#include "compiler/frontend/annotations.hpp"
#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

void replace_group_memory_keys(Module &module) {
  Type *byte = Type::getInt8Ty(module.getContext());
  DenseMap<Value *, GlobalVariable *> stand_ins;
  for (CallInst *call : calls_to(Builtin::group_memory, module)) {
    GlobalVariable *&key = stand_ins[call->getArgOperand(0)];
    if (!key)
      key = new GlobalVariable(module, byte, /*isConstant=*/true, GlobalValue::InternalLinkage,
                               Constant::getNullValue(byte), "group_memory_key");
    call->setArgOperand(0, key);
  }
}

/// No indirect call is left, so these are held only by such things as tables of virtual functions.
void replace_code_addresses(Module &module) {
  LLVMContext &context = module.getContext();
  std::uint64_t count = 0;
  for (GlobalObject &global : module.global_objects()) {
    if (!isa<Function>(global) && !global.getName().starts_with("_ZTI"))
      continue;
    Constant *number = ConstantInt::get(Type::getInt64Ty(context), 16 * ++count);
    global.replaceUsesWithIf(ConstantExpr::getIntToPtr(number, global.getType()), [](Use &use) {
      const auto *call = dyn_cast<CallBase>(use.getUser());
      return !call || !call->isCallee(&use);
    });
  }
}

void redirect(GlobalVariable &variable, unsigned index) {
  IRBuilder<> builder(variable.getContext());
  FunctionCallee address_of = variable.getParent()->getOrInsertFunction(
      name_of(Builtin::device_global), builder.getPtrTy(), builder.getInt32Ty());
  set_builtin_attributes(cast<Function>(*address_of.getCallee()));

  convertUsersOfConstantsToInstructions(&variable);
  DenseMap<Function *, Value *> addresses;
  for (Use &use : make_early_inc_range(variable.uses())) {
    auto *user = dyn_cast<Instruction>(use.getUser());
    if (!user)
      continue;
    Value *&address = addresses[user->getFunction()];
    if (!address) {
      builder.SetInsertPointPastAllocas(user->getFunction());
      address = builder.CreateCall(address_of, builder.getInt32(index));
    }
    use.set(address);
  }
}

} // namespace

std::vector<std::string> replace_host_addresses(Module &module) {
  replace_group_memory_keys(module);
  replace_code_addresses(module);
  std::vector<std::string> symbols;
  for (GlobalVariable &variable : module.globals())
    if (variable.hasAttribute(device_global_attribute)) {
      redirect(variable, symbols.size());
      symbols.push_back(variable.getName().str());
    }
  return symbols;
}

} // namespace scythe::frontend
