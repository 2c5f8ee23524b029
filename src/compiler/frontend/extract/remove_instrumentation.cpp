#include "compiler/frontend/extract/remove_instrumentation.hpp"

#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

constexpr StringLiteral observer_prefixes[] = {
    "__ubsan_handle_", "__sanitizer_",        "__cyg_profile_func_", "llvm.instrprof.",
    "llvm.ubsantrap",  "llvm.var.annotation", "llvm.fake.use",       "llvm.pseudoprobe",
};

/// A checked function, and which of its arguments the plain one lacks.
struct Fortified {
  StringLiteral plain;
  unsigned extra_argument;
};

constexpr Fortified fortified[] = {
    {"printf", 0}, {"memcpy", 3},  {"memmove", 3}, {"memset", 3},
    {"strcpy", 2}, {"strncpy", 3}, {"strcat", 2},
};

void unfortify(Function &checked, const Fortified &row) {
  SmallVector<Type *> parameters(checked.getFunctionType()->params());
  parameters.erase(parameters.begin() + row.extra_argument);
  const FunctionCallee plain = checked.getParent()->getOrInsertFunction(
      row.plain, FunctionType::get(checked.getReturnType(), parameters, checked.isVarArg()));
  for (CallBase *call : calls_of(&checked)) {
    SmallVector<Value *> arguments(call->args());
    arguments.erase(arguments.begin() + row.extra_argument);
    replace_call(*call, IRBuilder<>(call).CreateCall(plain, arguments));
  }
}

} // namespace

void remove_instrumentation(Module &module) {
  for (Function &function : module)
    if (function.getReturnType()->isVoidTy() && any_of(observer_prefixes, [&](StringRef prefix) {
          return function.getName().starts_with(prefix);
        }))
      for (CallBase *call : calls_of(&function))
        replace_call(*call, nullptr);

  for (const Fortified &row : fortified)
    if (Function *checked = module.getFunction(("__" + row.plain + "_chk").str()))
      if (checked->arg_size() > row.extra_argument)
        unfortify(*checked, row);
}

} // namespace scythe::frontend
