#include "compiler/frontend/mark_convergent.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {

void mark_convergent(Module &module) {
  SmallVector<Function *> group_builtins;
  for (Function &function : module)
    if (const std::optional<Builtin> builtin = builtin_of(function))
      if (class_of(*builtin) == BuiltinClass::synchronising ||
          class_of(*builtin) == BuiltinClass::collective)
        group_builtins.push_back(&function);
  for (Function *function : functions_reaching(group_builtins)) {
    function->setConvergent();
    function->addFnAttr(Attribute::NoMerge);
  }
}

} // namespace scythe::frontend
