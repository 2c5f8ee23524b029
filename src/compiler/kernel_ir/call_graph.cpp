#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace scythe {

Function *callee_of(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  return call ? dyn_cast<Function>(call->getCalledOperand()->stripPointerCastsAndAliases())
              : nullptr;
}

FunctionSet functions_reached(ArrayRef<Function *> roots, function_ref<bool(Function &)> enters) {
  FunctionSet reached(roots.begin(), roots.end());
  for (std::size_t next = 0; next < reached.size(); ++next)
    if (enters(*reached[next]))
      for (const Instruction &instruction : instructions(reached[next]))
        if (Function *callee = callee_of(instruction))
          reached.insert(callee);
  return reached;
}

FunctionSet functions_reaching(ArrayRef<Function *> leaves) {
  FunctionSet reaching(leaves.begin(), leaves.end());
  for (std::size_t next = 0; next < reaching.size(); ++next)
    for (CallBase *call : calls_of(reaching[next]))
      reaching.insert(call->getFunction());
  return reaching;
}

SmallVector<CallBase *> calls_of(Function *function) {
  SmallVector<CallBase *> calls;
  if (function)
    for (const Use &use : function->uses())
      if (auto *call = dyn_cast<CallBase>(use.getUser()); call && call->isCallee(&use))
        calls.push_back(call);
  return calls;
}

void replace_call(CallBase &call, Value *result) {
  if (result)
    call.replaceAllUsesWith(result);
  if (auto *invoke = dyn_cast<InvokeInst>(&call)) {
    invoke->getUnwindDest()->removePredecessor(invoke->getParent());
    BranchInst::Create(invoke->getNormalDest(), invoke->getIterator());
  }
  call.eraseFromParent();
}

} // namespace scythe
