// The steps that turn a body into one that runs a vector of work-items, for kernels and for the
// functions that they call out of line.
#pragma once

#include "compiler/common/lowering.hpp"
#include "compiler/cpu/widen/widen.hpp"

#include <map>

namespace scythe::cpu {

class Vectoriser {
public:
  Vectoriser(const Isa &isa, const Steps &steps) : isa_(isa), steps_(steps) {}

  /// Rids a kernel, or a body that no kernel was the source of, of what cannot be widened.
  void make_scalar(llvm::Function &function) const;

  /// Gives `body` the form that the analyses need.
  void prepare(llvm::Function &body, Variant variant) const;

  /// Replaces a prepared body, of any width, with its finished vector code.
  Widened finish(llvm::Function &body, Variant variant);

private:
  void step(llvm::StringRef name, llvm::Function &function,
            llvm::function_ref<void(llvm::Function &)> change) const;
  llvm::Function *find_form(const CallForm &form);
  llvm::Function *build_form(const CallForm &form);

  const Isa &isa_;
  const Steps &steps_;
  std::map<CallForm, llvm::Function *> forms_;
};

} // namespace scythe::cpu
