#include "compiler/cpu/device_library.hpp"

#include "compiler/kernel_ir/library.hpp"

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace scythe::cpu {

void inline_from_library(ArrayRef<CallInst *> calls, StringRef library_directory) {
  if (calls.empty())
    return;
  Module &module = *calls.front()->getModule();
  const ExitOnError check("scythe-lower: ");
  check(link_library(module, check(open_library(library_directory + "/x86-64.bc", module))));
  for (CallInst *call : calls) {
    InlineFunctionInfo unused;
    InlineFunction(*call, unused);
  }
}

} // namespace scythe::cpu
