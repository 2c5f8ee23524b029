#include "compiler/frontend/extract/link_device_library.hpp"

#include "compiler/kernel_ir/call_graph.hpp"
#include "compiler/kernel_ir/library.hpp"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

/// Clang leaves these as calls under `-fno-builtin`, and so does `_FORTIFY_SOURCE`.
void use_memory_intrinsics(Module &module) {
  for (const StringRef name : {"memcpy", "memmove", "memset"}) {
    Function *function = module.getFunction(name);
    if (!function || !function->isDeclaration() || function->arg_size() != 3)
      continue;
    for (CallBase *call : calls_of(function)) {
      IRBuilder<> builder(call);
      Value *to = call->getArgOperand(0);
      Value *from = call->getArgOperand(1);
      Value *size = call->getArgOperand(2);
      if (name == "memcpy")
        builder.CreateMemCpy(to, {}, from, {}, size);
      else if (name == "memmove")
        builder.CreateMemMove(to, {}, from, {}, size);
      else
        builder.CreateMemSet(to, builder.CreateTrunc(from, builder.getInt8Ty()), size, {});
      replace_call(*call, to);
    }
  }
}

} // namespace

Error link_device_library(Module &module, const Options &options) {
  Expected<std::unique_ptr<Module>> library =
      open_library(options.tool_directory + "/devicelib.bc", module);
  if (!library)
    return library.takeError();
  if (Error error = link_library(module, std::move(*library)))
    return error;
  use_memory_intrinsics(module);
  return Error::success();
}

} // namespace scythe::frontend
