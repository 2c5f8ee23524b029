#include "compiler/nvptx/infer_spaces.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ValueHandle.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// LLVM infers nothing through a freeze.
FreezeInst *disguise(AllocaInst &variable) {
  auto *alias = new FreezeInst(&variable, "", std::next(variable.getIterator()));
  variable.replaceUsesWithIf(alias, [&](const Use &use) {
    const auto *user = cast<Instruction>(use.getUser());
    return user != alias && !user->isLifetimeStartOrEnd();
  });
  return alias;
}

} // namespace

void infer_spaces_but_private(Module &module, const Steps &steps) {
  SmallVector<WeakVH> aliases;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (auto *variable = dyn_cast<AllocaInst>(&instruction))
        aliases.emplace_back(disguise(*variable));
  infer_all_spaces(module, steps);
  for (Value *value : aliases)
    if (auto *alias = cast_or_null<FreezeInst>(value)) {
      alias->replaceAllUsesWith(alias->getOperand(0));
      alias->eraseFromParent();
    }
}

void infer_all_spaces(Module &module, const Steps &steps) {
  steps.optimise(module, "function(infer-address-spaces)");
}

} // namespace scythe::nvptx
