#include "compiler/frontend/host/meet_around_leaders.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/leaders.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

FunctionSet functions_using(Module &host, ArrayRef<Builtin> builtins) {
  SmallVector<Function *> declarations;
  for (const Builtin builtin : builtins)
    if (Function *declaration = host.getFunction(name_of(builtin)))
      declarations.push_back(declaration);
  return functions_reaching(declarations);
}

} // namespace

void meet_around_leaders(Module &host, const FunctionSet &device_code) {
  const FunctionSet sub_group_code =
      functions_using(host, {Builtin::sub_group_barrier, Builtin::ballot, Builtin::shuffle,
                             Builtin::reduce, Builtin::meet});
  FunctionSet queries =
      functions_using(host, {Builtin::lane_id, Builtin::local_id, Builtin::global_id});
  queries.remove_if([&](Function *function) { return sub_group_code.contains(function); });
  // A lane that holds a lock must not wait for those that spin on it.
  const FunctionSet may_lock = functions_using(host, {Builtin::atomic, Builtin::compare_exchange});

  for (Function *function : sub_group_code)
    if (!function->isDeclaration() && device_code.contains(function) &&
        !may_lock.contains(function))
      for (Instruction *place : places_around_leaders(*function, queries)) {
        IRBuilder<> builder(place);
        FunctionCallee meet =
            host.getOrInsertFunction(name_of(Builtin::sub_group_barrier), builder.getVoidTy());
        builder.CreateCall(meet)->setDoesNotThrow();
      }
}

} // namespace scythe::frontend
