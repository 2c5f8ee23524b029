#include "compiler/kernel_ir/library.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Transforms/IPO/Internalize.h>

using namespace llvm;

namespace scythe {

Expected<std::unique_ptr<Module>> open_library(const Twine &path, Module &user) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> file = MemoryBuffer::getFile(path);
  if (!file)
    return createFileError(path, file.getError());
  Expected<std::unique_ptr<Module>> library =
      getOwningLazyBitcodeModule(std::move(*file), user.getContext());
  if (!library)
    return createFileError(path, library.takeError());
  Module &module = **library;
  if (Error error = module.materializeMetadata())
    return createFileError(path, std::move(error));

  // Its flags may speak of another language, or clash with the user's, such as -fshort-wchar.
  for (NamedMDNode &node : make_early_inc_range(module.named_metadata()))
    module.eraseNamedMetadata(&node);
  module.setTargetTriple(user.getTargetTriple());
  module.setDataLayout(user.getDataLayout());
  return library;
}

Error link_library(Module &user, std::unique_ptr<Module> library) {
  const std::string path = library->getModuleIdentifier();
  const auto internalise = [](Module &linked, const StringSet<> &added) {
    internalizeModule(linked,
                      [&](const GlobalValue &value) { return !added.contains(value.getName()); });
  };
  if (Linker::linkModules(user, std::move(library), Linker::LinkOnlyNeeded, internalise))
    return createStringError("cannot link '" + path + "'");
  return Error::success();
}

} // namespace scythe
