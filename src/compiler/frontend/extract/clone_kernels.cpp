#include "compiler/frontend/extract/clone_kernels.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

bool is_copied(const GlobalValue &global, const Options &options) {
  const auto *variable = dyn_cast<GlobalVariable>(&global);
  return !variable || (variable->isConstant() && !variable->isThreadLocal() &&
                       !options.device_globals.contains(variable->getName()));
}

SetVector<const Constant *> constants_reached(ArrayRef<SourceKernel> kernels,
                                              const Options &options) {
  SetVector<const Constant *> reached;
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
    else if (!global || is_copied(*global, options))
      add_operands(*reached[next]);
  }
  return reached;
}

/// Clang makes a complete-object constructor an alias of the base-object one.
void resolve_aliases(Module &module) {
  for (GlobalAlias &alias : make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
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

} // namespace

std::unique_ptr<Module> clone_kernels(const Module &host, ArrayRef<SourceKernel> kernels,
                                      const Options &options) {
  const SetVector<const Constant *> reached = constants_reached(kernels, options);
  ValueToValueMapTy copies;
  std::unique_ptr<Module> module = CloneModule(host, copies, [&](const GlobalValue *global) {
    return reached.contains(global) && is_copied(*global, options);
  });
  resolve_aliases(*module);
  undefine_ifuncs(*module);
  for (GlobalVariable &variable : make_early_inc_range(module->globals()))
    if (variable.isDeclaration() && variable.use_empty())
      variable.eraseFromParent();
  for (Function &function : make_early_inc_range(*module))
    if (function.isDeclaration() && function.use_empty())
      function.eraseFromParent();

  for (const SourceKernel &kernel : kernels) {
    if (GlobalValue *namesake = module->getNamedValue(kernel.symbol))
      namesake->setName(kernel.symbol + ".host");
    auto &entry = cast<Function>(*copies[kernel.entry]);
    entry.setName(kernel.symbol);
    set_kernel_info(entry, kernel.info);
  }
  return module;
}

} // namespace scythe::frontend
