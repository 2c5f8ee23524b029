#include "compiler/kernel_ir/unrestrict.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe {

void unrestrict(Module &module) {
  SmallVector<Function *> ordering;
  for (Builtin builtin : ordering_builtins)
    if (Function *declaration = module.getFunction(name_of(builtin)))
      ordering.push_back(declaration);
  for (Function *function : functions_reaching(ordering))
    for (Argument &parameter : function->args())
      parameter.removeAttr(Attribute::NoAlias);
}

} // namespace scythe
