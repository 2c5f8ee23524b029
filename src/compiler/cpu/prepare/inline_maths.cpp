#include "compiler/cpu/prepare/inline_maths.hpp"

#include "compiler/cpu/device_library.hpp"
#include "compiler/cpu/widen/call_forms.hpp"
#include "compiler/cpu/widen/calls.hpp"
#include "compiler/kernel_ir/kernel.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

constexpr StringLiteral for_both_types[] = {"cos",    "exp", "exp10", "exp2", "fmod",      "ldexp",
                                            "lgamma", "log", "log2",  "pow",  "remainder", "sin"};
constexpr StringLiteral for_float_only[] = {"cbrt", "tanh", "tgamma"};
constexpr StringLiteral with_rough_forms[] = {"cos", "exp2", "log2", "sin"};

/// Two products are within 2 units in the last place. LLVM has done the squares.
bool multiply_out(CallInst &call) {
  using namespace PatternMatch;
  Value *base = nullptr;
  const APFloat *exponent = nullptr;
  if (!match(&call, m_Intrinsic<Intrinsic::pow>(m_Value(base), m_APFloat(exponent))) ||
      !(exponent->isExactlyValue(3) || exponent->isExactlyValue(4)))
    return false;
  IRBuilder<> builder(&call);
  Value *square = builder.CreateFMul(base, base);
  call.replaceAllUsesWith(builder.CreateFMul(square, exponent->isExactlyValue(3) ? base : square));
  call.eraseFromParent();
  return true;
}

bool redirect(CallInst &call) {
  const StringRef name = maths_name(call);
  const bool is_float = call.getType()->isFloatTy();
  if (!is_contained(for_both_types, name) && !(is_float && is_contained(for_float_only, name)))
    return false;
  const bool is_rough = is_float && call.hasApproxFunc() && is_contained(with_rough_forms, name);
  call.setCalledFunction(call.getModule()->getOrInsertFunction(
      ((is_rough ? "scythe.rough_" : "scythe.") + name + (is_float ? ".f32" : ".f64")).str(),
      call.getFunctionType()));
  return true;
}

} // namespace

void inline_maths(Module &module, StringRef library_directory) {
  SmallVector<CallInst *> calls;
  for (Function &function : module)
    if (is_kernel(function) || can_have_forms(function))
      for (Instruction &instruction : make_early_inc_range(instructions(function)))
        if (auto *call = dyn_cast<CallInst>(&instruction);
            call && !multiply_out(*call) && redirect(*call))
          calls.push_back(call);
  inline_from_library(calls, library_directory);
}

} // namespace scythe::cpu
