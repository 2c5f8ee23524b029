#include "compiler/nvptx/unrestrict_barriers.hpp"

#include "compiler/kernel_ir/builtins.hpp"

using namespace llvm;

namespace scythe::nvptx {

void unrestrict_barriers(Module &module) {
  for (Builtin builtin : ordering_builtins)
    for (CallInst *call : calls_to(builtin, module)) {
      call->setMetadata(LLVMContext::MD_noalias, nullptr);
      call->setMetadata(LLVMContext::MD_alias_scope, nullptr);
    }
}

} // namespace scythe::nvptx
