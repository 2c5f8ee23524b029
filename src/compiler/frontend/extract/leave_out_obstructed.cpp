#include "compiler/frontend/extract/leave_out_obstructed.hpp"

#include "compiler/frontend/extract/find_obstacle.hpp"
#include "compiler/frontend/extract/simplify.hpp"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {

void leave_out_obstructed(Module &module, MutableArrayRef<SourceKernel> kernels) {
  for (SourceKernel &kernel : kernels) {
    if (kernel.awaits_link)
      continue;
    Function &function = *module.getFunction(kernel.symbol);
    kernel.obstacle = find_obstacle(function);
    if (kernel.obstacle)
      function.setLinkage(GlobalValue::InternalLinkage);
  }
  remove_unused(module);
}

} // namespace scythe::frontend
