#include "compiler/nvptx/plan_inlining.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// Counted before any optimisation.
constexpr unsigned small_function_instructions = 400;

void always_inline(Function &function) {
  if (function.isDeclaration() || is_kernel(function))
    return;
  function.removeFnAttr(Attribute::NoInline);
  function.addFnAttr(Attribute::AlwaysInline);
}

} // namespace

void plan_inlining(Module &module) {
  SetVector<Function *> reach_builtins;
  for (Function &function : module) {
    if (builtin_of(function))
      reach_builtins.insert(&function);
    else if (!function.hasFnAttribute(Attribute::NoInline) &&
             function.getInstructionCount() <= small_function_instructions)
      always_inline(function);
  }
  for (std::size_t next = 0; next < reach_builtins.size(); ++next) {
    always_inline(*reach_builtins[next]);
    for (User *user : reach_builtins[next]->users())
      if (auto *call = dyn_cast<CallInst>(user)) {
        call->removeFnAttr(Attribute::NoInline);
        reach_builtins.insert(call->getFunction());
      }
  }
}

} // namespace scythe::nvptx
