#pragma once

#include "compiler/spirv/write/body.hpp"

#include <scythe/abi/builtins.hpp>

namespace scythe::spirv {

/// What `expand_atomics` must call each scope.
llvm::StringRef scope_name(abi::Scope scope);

/// Writes `instruction` if it is an access to memory, a fence or a call, and returns whether it is.
bool write_effects(Body &body, const llvm::Instruction &instruction);

} // namespace scythe::spirv
