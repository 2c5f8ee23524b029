// Walking direct calls.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstrTypes.h>

namespace scythe {

using FunctionSet = llvm::SetVector<llvm::Function *>;

/// The function that `instruction` calls by name, perhaps through an alias, or null.
llvm::Function *callee_of(const llvm::Instruction &instruction);

/// `roots` and all that they call, nearest first. It looks inside only those that `enters` accepts.
FunctionSet functions_reached(
    llvm::ArrayRef<llvm::Function *> roots,
    llvm::function_ref<bool(llvm::Function &)> enters = [](llvm::Function &) { return true; });

/// `leaves` and all that call them, however remotely.
FunctionSet functions_reaching(llvm::ArrayRef<llvm::Function *> leaves);

/// A snapshot, so the caller may replace the calls as it goes. `function` may be null.
llvm::SmallVector<llvm::CallBase *> calls_of(llvm::Function *function);

/// Replaces a call that cannot throw with `result`, which is null if it has none.
void replace_call(llvm::CallBase &call, llvm::Value *result);

} // namespace scythe
