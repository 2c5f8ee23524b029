// A function that is not inlined can still run once for a whole vector. Its vector form is a body
// like a kernel's. What differs between lanes reaches it, and comes back, in a frame in memory.
#pragma once

#include "compiler/cpu/body.hpp"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <compare>
#include <optional>
#include <vector>

namespace llvm {
class CallInst;
} // namespace llvm

namespace scythe::cpu {

class Emitter;

struct CallForm {
  llvm::Function *callee;
  unsigned width;
  /// Of each argument, unless it is varying.
  std::vector<std::optional<std::int64_t>> strides;

  auto operator<=>(const CallForm &) const = default;
};

/// Returns the widened body for a form, or null if the lanes had better call one by one.
using FormFinder = llvm::function_ref<llvm::Function *(const CallForm &)>;

/// Whether the lanes of a vector may run `callee` together, at a fair cost in compile time.
bool can_have_forms(llvm::Function &callee);

/// The body for `form`, not yet widened.
llvm::Function &make_form_body(const CallForm &form);

/// Calls the form that suits `call`, if there is one, and returns a vector for each leaf.
std::optional<llvm::SmallVector<llvm::Value *, 1>> call_form(Emitter &out, llvm::CallInst &call);

} // namespace scythe::cpu
