#include "compiler/frontend/extract/link_device_library.hpp"

#include "compiler/kernel_ir/call_graph.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/MemoryBuffer.h>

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
  const std::string path = options.tool_directory + "/devicelib.bc";
  ErrorOr<std::unique_ptr<MemoryBuffer>> file = MemoryBuffer::getFile(path);
  if (!file)
    return createFileError(path, file.getError());
  Expected<std::unique_ptr<Module>> library =
      getOwningLazyBitcodeModule(std::move(*file), module.getContext());
  if (!library)
    return createFileError(path, library.takeError());
  if (Error error = (*library)->materializeMetadata())
    return createFileError(path, std::move(error));

  // The user's flags, such as -fshort-wchar, must not clash with the library's.
  if (NamedMDNode *flags = (*library)->getModuleFlagsMetadata())
    (*library)->eraseNamedMetadata(flags);
  (*library)->setTargetTriple(module.getTargetTriple());
  const auto internalise = [](Module &linked, const StringSet<> &added) {
    for (const StringRef name : added.keys())
      if (GlobalValue *global = linked.getNamedValue(name); global && !global->isDeclaration())
        global->setLinkage(GlobalValue::InternalLinkage);
  };
  if (Linker::linkModules(module, std::move(*library), Linker::LinkOnlyNeeded, internalise))
    return createStringError("cannot link '" + path + "'");
  use_memory_intrinsics(module);
  return Error::success();
}

} // namespace scythe::frontend
