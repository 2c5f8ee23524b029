#include "compiler/common/plan_inlining.hpp"

#include "compiler/common/limit_growth.hpp"
#include "compiler/kernel_ir/call_graph.hpp"
#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe {
namespace {

/// Counted before any optimisation.
constexpr unsigned small_function_instructions = 400;

void always_inline(Function &function) {
  if (function.isDeclaration() || is_kernel(function) || stays_out_of_line(function))
    return;
  function.removeFnAttr(Attribute::NoInline);
  function.addFnAttr(Attribute::AlwaysInline);
}

} // namespace

void plan_inlining(Module &module) {
  SmallVector<Function *> builtins;
  for (Function &function : module) {
    if (builtin_of(function))
      builtins.push_back(&function);
    else if (!function.hasFnAttribute(Attribute::NoInline) &&
             function.getInstructionCount() <= small_function_instructions)
      always_inline(function);
  }
  for (Function *function : functions_reaching(builtins)) {
    always_inline(*function);
    for (CallBase *call : calls_of(function))
      call->removeFnAttr(Attribute::NoInline);
  }
}

} // namespace scythe
