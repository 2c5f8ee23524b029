#include "compiler/nvptx/unrestrict_barriers.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::nvptx {

void unrestrict_barriers(Module &module) {
  SmallVector<Function *> builtins;
  for (Function &function : module)
    if (is_contained(ordering_builtins, builtin_of(function)))
      builtins.push_back(&function);
  for (Function *function : functions_reaching(builtins))
    for (CallBase *call : calls_of(function)) {
      call->setMetadata(LLVMContext::MD_noalias, nullptr);
      call->setMetadata(LLVMContext::MD_alias_scope, nullptr);
    }
}

} // namespace scythe::nvptx
