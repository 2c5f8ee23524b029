#include "compiler/nvptx/inline_single_calls.hpp"

#include "compiler/kernel_ir/call_graph.hpp"
#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::nvptx {

bool inline_single_calls(Module &module) {
  FunctionSet called;
  FunctionSet called_again;
  for (Function *kernel : kernels_of(module)) {
    FunctionSet seen;
    for (Function *caller : functions_reached(kernel))
      for (const Instruction &instruction : instructions(*caller))
        if (Function *callee = callee_of(instruction); callee && !seen.insert(callee))
          called_again.insert(callee);
    called.set_union(seen);
  }
  called.remove_if([&](Function *function) {
    return called_again.contains(function) || function->isDeclaration() || is_kernel(*function) ||
           function->hasFnAttribute(Attribute::NoInline);
  });
  for (Function *function : called)
    function->addFnAttr(Attribute::AlwaysInline);
  return !called.empty();
}

} // namespace scythe::nvptx
