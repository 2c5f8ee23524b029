#include "compiler/frontend/host/prepare_reference_path.hpp"

#include "compiler/frontend/mark_convergent.hpp"
#include "compiler/kernel_ir/call_graph.hpp"
#include "compiler/kernel_ir/unrestrict.hpp"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {

void prepare_reference_path(Module &host, ArrayRef<SourceKernel> kernels,
                            ArrayRef<GlobalValue *> exports) {
  if (kernels.empty() && exports.empty())
    return;
  mark_convergent(host);
  unrestrict(host);

  SmallVector<Function *> entries;
  for (GlobalValue *exported : exports)
    entries.push_back(cast<Function>(exported->getAliaseeObject()));
  for (const SourceKernel &kernel : kernels)
    entries.push_back(kernel.entry);
  const FunctionSet reached = functions_reached(entries);
  // Loop hints were meant for devices, and Clang would warn of each that the host cannot follow.
  for (Function *function : reached)
    for (BasicBlock &block : *function)
      block.getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);

  Function *fail = host.getFunction("__assert_fail");
  for (CallBase *call : calls_of(fail))
    if (reached.contains(call->getFunction()))
      call->setCalledFunction(host.getOrInsertFunction(
          "__scythe_assert_fail", fail->getFunctionType(), fail->getAttributes()));
}

} // namespace scythe::frontend
