#include "compiler/cpu/prepare/inline_maths.hpp"

#include "compiler/cpu/widen/call_forms.hpp"
#include "compiler/kernel_ir/kernel.hpp"
#include "compiler/kernel_ir/library.hpp"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

bool has_replacement(const Instruction &instruction) {
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  return call && (call->getType()->isFloatTy() || call->getType()->isDoubleTy()) &&
         is_contained({Intrinsic::exp, Intrinsic::exp2, Intrinsic::exp10, Intrinsic::log,
                       Intrinsic::log2, Intrinsic::sin, Intrinsic::cos},
                      call->getIntrinsicID());
}

} // namespace

void inline_maths(Module &module, StringRef library_directory) {
  SmallVector<CallInst *> calls;
  for (Function &function : module)
    if (is_kernel(function) || can_have_forms(function))
      for (Instruction &call : make_filter_range(instructions(function), has_replacement))
        calls.push_back(cast<CallInst>(&call));
  if (calls.empty())
    return;

  for (CallInst *call : calls) {
    const StringRef suffix = call->getCalledFunction()->getName().drop_front(strlen("llvm"));
    call->setCalledFunction(
        module.getOrInsertFunction(("scythe" + suffix).str(), call->getFunctionType()));
  }
  const ExitOnError check("scythe-lower: ");
  check(link_library(module, check(open_library(library_directory + "/x86-64.bc", module))));
  for (CallInst *call : calls) {
    InlineFunctionInfo unused;
    InlineFunction(*call, unused);
  }
}

} // namespace scythe::cpu
