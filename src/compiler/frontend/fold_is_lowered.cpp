#include "compiler/frontend/fold_is_lowered.hpp"

#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {

void fold_is_lowered(Module &module, bool answer) {
  for (CallBase *call : calls_of(module.getFunction("__scythe_is_lowered")))
    replace_call(*call, ConstantInt::getBool(call->getType(), answer));
}

} // namespace scythe::frontend
