#include "compiler/kernel_ir/builtins.hpp"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe {
namespace {

struct Row {
  StringLiteral name;
  BuiltinClass kind;
};

constexpr Row table[] = {
#define SCYTHE_BUILTIN(name, kind) {"__scythe_" #name, BuiltinClass::kind},
#include "compiler/kernel_ir/builtins.def"
};

} // namespace

BuiltinClass class_of(Builtin builtin) { return table[static_cast<int>(builtin)].kind; }

bool is_sub_group_operation(Builtin builtin) {
  return class_of(builtin) == BuiltinClass::collective || builtin == Builtin::sub_group_barrier ||
         builtin == Builtin::masked_barrier;
}

StringRef name_of(Builtin builtin) { return table[static_cast<int>(builtin)].name; }

std::optional<Builtin> builtin_of(const Function &function) {
  StringRef name = function.getName();
  if (!name.consume_front("__scythe_"))
    return std::nullopt;
  return StringSwitch<std::optional<Builtin>>(name)
#define SCYTHE_BUILTIN(name, kind) .Case(#name, Builtin::name)
#include "compiler/kernel_ir/builtins.def"
      .Default(std::nullopt);
}

std::optional<Builtin> called_builtin(const Value &value) {
  const auto *call = dyn_cast<CallInst>(&value);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee ? builtin_of(*callee) : std::nullopt;
}

SmallVector<CallInst *> calls_to(Builtin builtin, Function &caller) {
  SmallVector<CallInst *> calls;
  for (Instruction &instruction : instructions(caller))
    if (called_builtin(instruction) == builtin)
      calls.push_back(cast<CallInst>(&instruction));
  return calls;
}

SmallVector<CallInst *> calls_to(Builtin builtin, Module &module) {
  SmallVector<CallInst *> calls;
  if (Function *declaration = module.getFunction(name_of(builtin)))
    for (User *user : declaration->users())
      calls.push_back(cast<CallInst>(user));
  return calls;
}

bool is_group_barrier(const Value &value) {
  const std::optional<Builtin> builtin = called_builtin(value);
  return builtin == Builtin::work_group_barrier || builtin == Builtin::root_barrier;
}

SmallVector<CallInst *> group_barriers_in(Function &caller) {
  SmallVector<CallInst *> barriers;
  for (Instruction &instruction : instructions(caller))
    if (is_group_barrier(instruction))
      barriers.push_back(cast<CallInst>(&instruction));
  return barriers;
}

void set_builtin_attributes(Function &declaration) {
  const Builtin builtin = *builtin_of(declaration);
  declaration.setDoesNotThrow();
  declaration.addFnAttr(Attribute::NoCallback);
  if (builtin == Builtin::raise) {
    declaration.setDoesNotReturn();
    declaration.addFnAttr(Attribute::Cold);
    return;
  }
  declaration.setWillReturn();
  switch (class_of(builtin)) {
  case BuiltinClass::query:
    declaration.setDoesNotAccessMemory();
    declaration.setSpeculatable();
    declaration.setNoSync();
    // Merging two calls would turn their constant arguments into variables.
    declaration.addFnAttr(Attribute::NoMerge);
    break;
  case BuiltinClass::collective:
    declaration.setOnlyAccessesInaccessibleMemory();
    [[fallthrough]];
  case BuiltinClass::synchronising:
    declaration.setConvergent();
    [[fallthrough]];
  case BuiltinClass::effect:
    declaration.addFnAttr(Attribute::NoMerge);
    break;
  }
}

CallInst *call_builtin(IRBuilderBase &builder, Builtin builtin, Type *result,
                       ArrayRef<Value *> arguments) {
  const auto parameters = map_to_vector(arguments, [](Value *value) { return value->getType(); });
  FunctionCallee callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      name_of(builtin), FunctionType::get(result, parameters, false));
  set_builtin_attributes(*cast<Function>(callee.getCallee()));
  return builder.CreateCall(callee, arguments);
}

} // namespace scythe
