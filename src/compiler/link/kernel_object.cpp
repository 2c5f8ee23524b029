#include "compiler/link/kernel_object.hpp"

#include "compiler/frontend/pipeline.hpp"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;
using namespace scythe::frontend;

namespace scythe {
namespace {

/// Empty if the linker wrote no program, as when it was only asked for its version.
Expected<std::string> bundles_in(StringRef program) {
  if (!sys::fs::is_regular_file(program))
    return "";
  auto file = expectedToOptional(object::ObjectFile::createObjectFile(program));
  if (!file || file->getBinary()->isRelocatableObject())
    return "";
  for (const object::SectionRef &section : file->getBinary()->sections())
    if (expectedToOptional(section.getName()) == StringRef(bundle_section)) {
      Expected<StringRef> contents = section.getContents();
      return contents ? Expected<std::string>(contents->str()) : contents.takeError();
    }
  return "";
}

void print(Severity severity, const Frame &place, const std::string &message) {
  constexpr const char *labels[] = {"note", "remark", "warning", "error"};
  if (!place.file.empty())
    errs() << place.file << ':' << place.line << ':' << place.column << ": ";
  errs() << labels[static_cast<int>(severity)] << ": " << message << '\n';
}

Expected<std::string> compile(Module &module) {
  InitializeNativeTarget();
  InitializeNativeTargetAsmParser();
  InitializeNativeTargetAsmPrinter();
  std::string problem;
  const llvm::Target *target = TargetRegistry::lookupTarget(module.getTargetTriple(), problem);
  if (!target)
    return createStringError(problem);
  TargetOptions options;
  options.UseInitArray = true;
  const std::unique_ptr<TargetMachine> machine(
      target->createTargetMachine(module.getTargetTriple(), "", "", options, Reloc::PIC_));

  SmallString<0> object;
  raw_svector_ostream stream(object);
  legacy::PassManager passes;
  if (machine->addPassesToEmitFile(passes, stream, nullptr, CodeGenFileType::ObjectFile))
    return createStringError("LLVM cannot write an object file for the host");
  passes.run(module);
  return std::string(object);
}

} // namespace

Expected<std::string> kernel_object_for(StringRef program, StringRef tool_directory) {
  Expected<std::string> bundles = bundles_in(program);
  if (!bundles || bundles->empty())
    return bundles;

  LLVMContext context;
  Options options;
  options.tool_directory = tool_directory;
  Expected<JoinedBundles> joined = join_bundles(*bundles, context, options);
  if (!joined)
    return joined.takeError();
  if (joined->kernels.empty())
    return "";

  bool has_failed = false;
  const auto report = [&](Severity severity, const Frame &place, const std::string &message) {
    has_failed |= severity == Severity::error;
    print(severity, place, message);
  };
  if (Error error = link_kernels(*joined, options, report))
    return error;
  if (has_failed)
    return createStringError("cannot link the kernels of '" + program + "'");
  return compile(*joined->host);
}

} // namespace scythe
