#include "compiler/frontend/extract/clone_kernels.hpp"

#include "compiler/frontend/annotations.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

/// The C library's headers offer faster bodies for such functions as `putchar`, made of the host's
/// own internals. The device library has better ones.
bool is_c_library_shortcut(const Function &function) {
  return function.hasAvailableExternallyLinkage() && !function.getName().starts_with("_Z") &&
         !function.hasFnAttribute(Attribute::AlwaysInline);
}

bool is_copied(const GlobalValue &global) {
  if (const auto *function = dyn_cast<Function>(&global))
    return !is_c_library_shortcut(*function);
  const auto *variable = dyn_cast<GlobalVariable>(&global);
  return !variable || (variable->isConstant() && !variable->isThreadLocal() &&
                       !variable->hasAttribute(device_global_attribute));
}

SetVector<const Constant *> constants_reached(ArrayRef<SourceKernel> kernels,
                                              ArrayRef<GlobalValue *> exports) {
  SetVector<const Constant *> reached(exports.begin(), exports.end());
  const auto add_operands = [&](const User &user) {
    for (const Value *operand : user.operand_values())
      if (isa<Constant>(operand) && !isa<ConstantData>(operand))
        reached.insert(cast<Constant>(operand));
  };
  for (const SourceKernel &kernel : kernels)
    reached.insert(kernel.entry);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const auto *global = dyn_cast<GlobalValue>(reached[next]);
    if (const auto *function = dyn_cast_or_null<Function>(global))
      for_each(instructions(function), add_operands);
    else if (!global || is_copied(*global))
      add_operands(*reached[next]);
  }
  return reached;
}

/// Clang makes a complete-object constructor an alias of the base-object one.
void resolve_aliases(Module &module) {
  for (GlobalAlias &alias : module.aliases())
    alias.replaceAllUsesWith(alias.getAliasee());
}

/// The choice among a function's versions is made by the host's loader.
void undefine_ifuncs(Module &module) {
  for (GlobalIFunc &ifunc : make_early_inc_range(module.ifuncs())) {
    Function *declaration = Function::Create(cast<FunctionType>(ifunc.getValueType()),
                                             GlobalValue::ExternalLinkage, "", module);
    declaration->takeName(&ifunc);
    ifunc.replaceAllUsesWith(declaration);
    ifunc.eraseFromParent();
  }
}

void remove_unused_declarations(Module &module) {
  for (GlobalObject &global : make_early_inc_range(module.global_objects()))
    if (global.isDeclaration() && global.use_empty())
      global.eraseFromParent();
}

} // namespace

std::unique_ptr<Module> clone_kernels(const Module &host, ArrayRef<SourceKernel> kernels,
                                      ArrayRef<GlobalValue *> exports) {
  const SetVector<const Constant *> reached = constants_reached(kernels, exports);
  ValueToValueMapTy copies;
  std::unique_ptr<Module> module = CloneModule(host, copies, [&](const GlobalValue *global) {
    return reached.contains(global) && is_copied(*global);
  });
  for (GlobalValue &global : module->global_values())
    if (!global.isDeclaration())
      global.setLinkage(GlobalValue::InternalLinkage);
  for (const GlobalValue *exported : exports)
    cast<GlobalValue>(*copies[exported]).setLinkage(GlobalValue::WeakODRLinkage);
  resolve_aliases(*module);
  undefine_ifuncs(*module);
  remove_unused_declarations(*module);

  for (const SourceKernel &kernel : kernels) {
    if (GlobalValue *namesake = module->getNamedValue(kernel.symbol))
      namesake->setName(kernel.symbol + ".host");
    auto &entry = cast<Function>(*copies[kernel.entry]);
    entry.setName(kernel.symbol);
    entry.setLinkage(GlobalValue::ExternalLinkage);
    set_kernel_info(entry, kernel.info);
  }
  return module;
}

} // namespace scythe::frontend
