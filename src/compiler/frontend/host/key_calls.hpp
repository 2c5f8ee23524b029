#pragma once

#include <llvm/ADT/ArrayRef.h>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Answers each `__scythe_call_key`. Every chain of direct calls from one of `roots` to that
/// builtin gets its own copy of the functions on the way, and its own key. Other calls get their
/// fallback.
void key_calls(llvm::Module &host, llvm::ArrayRef<llvm::Function *> roots);

} // namespace scythe::frontend
