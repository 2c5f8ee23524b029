#include "compiler/frontend/host/prepare_reference_path.hpp"

#include "compiler/frontend/mark_convergent.hpp"
#include "compiler/kernel_ir/unrestrict.hpp"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {

void prepare_reference_path(Module &host, const FunctionSet &device_code) {
  if (device_code.empty())
    return;
  mark_convergent(host);
  unrestrict(host);

  // Loop hints were meant for devices, and Clang would warn of each that the host cannot follow.
  for (Function *function : device_code)
    for (BasicBlock &block : *function)
      block.getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);

  Function *fail = host.getFunction("__assert_fail");
  for (CallBase *call : calls_of(fail))
    if (device_code.contains(call->getFunction()))
      call->setCalledFunction(host.getOrInsertFunction(
          "__scythe_assert_fail", fail->getFunctionType(), fail->getAttributes()));
}

} // namespace scythe::frontend
