#pragma once

#include <scythe/abi/builtins.hpp>

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

namespace llvm {
class Module;
} // namespace llvm

namespace scythe {

/// Turns the atomic and fence builtins into LLVM's instructions, in the synchronisation scope that
/// `scope_name` gives. Run it after inlining: an order or scope that is still a variable becomes
/// the strongest one.
void expand_atomics(llvm::Module &module,
                    llvm::function_ref<llvm::StringRef(abi::Scope)> scope_name);

} // namespace scythe
