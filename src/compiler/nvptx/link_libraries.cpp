#include "compiler/nvptx/link_libraries.hpp"

#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/library.hpp"
#include "compiler/nvptx/device_library.hpp"
#include "compiler/nvptx/target.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// What a library calls the libm function that `declaration` names.
using Naming = std::string (*)(const Function &declaration);

struct Library {
  std::string path;
  Naming name_of;
};

std::string libdevice_name(const Function &declaration) {
  return ("__nv_" + declaration.getName()).str();
}

/// OpenCL C overloads one name for both precisions.
std::string libclc_name(const Function &declaration) {
  if (declaration.arg_empty())
    return "";
  StringRef base = declaration.getName();
  if (base.starts_with("_Z"))
    return base.str();
  const char real = declaration.getArg(0)->getType()->isFloatTy() ? 'f' : 'd';
  if (real == 'f')
    base = base == "lgammaf_r" ? "lgamma_r" : base.drop_back();
  if (base == "powi")
    base = "pown";
  std::string name = ("_Z" + Twine(base.size()) + base).str();
  for (const Type *type : declaration.getFunctionType()->params()) {
    if (type->isPointerTy())
      name += {'P', base == "modf" ? real : 'i'};
    else
      name += type->isIntegerTy() ? 'i' : real;
  }
  return name;
}

std::string own_name(const Function &declaration) {
  const StringRef name = declaration.getName();
  return name.starts_with("__scythe_") ? name.str() : ("__scythe_" + name).str();
}

std::string mended_name(const Function &declaration) {
  return ("__scythe_mended_" + declaration.getName()).str();
}

/// A toolkit that the user names is the only one that we look in.
SmallVector<std::string> toolkit_folders() {
  for (StringRef variable : {"CUDA_PATH", "CUDA_HOME"})
    if (std::optional<std::string> folder = sys::Process::GetEnv(variable);
        folder && !folder->empty())
      return {*folder};
  SmallVector<std::string> folders;
  SmallString<128> nvcc;
  if (const ErrorOr<std::string> found = sys::findProgramByName("nvcc");
      found && !sys::fs::real_path(*found, nvcc))
    folders.push_back(sys::path::parent_path(sys::path::parent_path(nvcc)).str());
  folders.append({"/usr/local/cuda", "/opt/cuda", "/usr/lib/cuda"});
  return folders;
}

std::optional<Library> find_maths_library() {
  SmallVector<Library> candidates;
  for (const std::string &toolkit : toolkit_folders())
    candidates.push_back({toolkit + "/nvvm/libdevice/libdevice.10.bc", libdevice_name});
  // Unlike its "nvidiacl" build, this one needs nothing of libdevice.
  for (StringRef folder : {"/usr/lib/clc", "/usr/share/clc"})
    candidates.push_back({(folder + "/nvptx64--.bc").str(), libclc_name});
  for (const Library &library : candidates)
    if (sys::fs::exists(library.path))
      return library;
  return std::nullopt;
}

SmallVector<Function *> undefined_functions(Module &module) {
  SmallVector<Function *> functions;
  for (Function &function : module)
    if (function.isDeclaration() && !function.use_empty() && !function.isIntrinsic() &&
        !builtin_of(function) && function.getName() != "vprintf" &&
        !depends_on_architecture(function))
      functions.push_back(&function);
  return functions;
}

void link(Module &module, const Library &library, const TargetMachine &machine) {
  const SmallVector<Function *> wanted = undefined_functions(module);
  if (wanted.empty())
    return;
  const ExitOnError check("scythe-lower: ");
  std::unique_ptr<Module> definitions = check(open_library(library.path, module));
  retarget(*definitions, machine);
  for (Function *declaration : wanted) {
    const Function *definition = definitions->getFunction(library.name_of(*declaration));
    if (!definition || definition->getFunctionType() != declaration->getFunctionType())
      continue;
    Value *callee = module.getOrInsertFunction(definition->getName(), definition->getFunctionType())
                        .getCallee();
    if (callee != declaration)
      declaration->replaceAllUsesWith(callee);
  }
  check(link_library(module, std::move(definitions)));
}

/// Clang marks every call in a library as convergent, and LLVM does not unroll a loop with such a
/// call unless its length is known. An intrinsic that is convergent says so itself.
void unmark_intrinsic_calls(Module &module) {
  for (Function &function : module)
    if (function.isIntrinsic())
      for (User *call : function.users())
        cast<CallBase>(call)->setNotConvergent();
}

} // namespace

void link_libraries(Module &module, const TargetMachine &machine, StringRef library_directory) {
  const std::optional<Library> maths = find_maths_library();
  const Library own{(library_directory + "/nvptx.bc").str(), own_name};
  const auto is_ours = [](const Function *function) {
    return function->getName().starts_with("__scythe_");
  };
  const auto link_maths = [&] {
    if (!maths || all_of(undefined_functions(module), is_ours))
      return;
    if (maths->name_of == libclc_name)
      link(module, {own.path, mended_name}, machine);
    link(module, *maths, machine);
  };
  // Ours builds what the other lacks from what it has.
  link_maths();
  link(module, own, machine);
  link_maths();
  unmark_intrinsic_calls(module);
}

} // namespace scythe::nvptx
