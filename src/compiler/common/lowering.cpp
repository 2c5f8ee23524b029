#include "compiler/common/lowering.hpp"

#include "compiler/kernel_ir/run_passes.hpp"

#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace scythe {

void Steps::run(StringRef name, Module &module, function_ref<void()> step) const {
  step();
  if (is_contained(options_.print_after, name))
    outs() << "; after " << name << "\n" << module;
  if (options_.verify_each && verifyModule(module, &errs()))
    reportFatalInternalError("invalid IR after " + name);
}

void Steps::finished(StringRef name, const Function &function) const {
  if (is_contained(options_.print_after, name))
    outs() << "; after " << name << "\n" << function;
  if (options_.verify_each && verifyFunction(function, &errs()))
    reportFatalInternalError("invalid IR after " + name);
}

void Steps::optimise(Module &module, StringRef pipeline) const {
  run_passes(module, pipeline, machine_);
}

void Steps::optimise(Function &function, StringRef pipeline) const {
  run_passes(function, pipeline, machine_);
}

void Steps::form_memsets(Module &module) const {
  run_passes(module, "function(loop(loop-rotate,loop-idiom,loop-deletion))", machine_,
             LibFunc_memset);
}

void set_llvm_option(StringRef name, StringRef value) {
  cl::Option *option = cl::getRegisteredOptions().lookup(name);
  if (option && option->getNumOccurrences() == 0)
    option->addOccurrence(0, name, value);
}

std::unique_ptr<TargetMachine> create_target_machine(StringRef triple, StringRef cpu,
                                                     StringRef features) {
  const Triple parsed(triple);
  std::string problem;
  const Target *target = TargetRegistry::lookupTarget(parsed, problem);
  if (!target)
    reportFatalUsageError(Twine(problem));
  return std::unique_ptr<TargetMachine>(target->createTargetMachine(
      parsed, cpu, features, TargetOptions(), Reloc::PIC_, {}, CodeGenOptLevel::Aggressive));
}

std::string emit_assembly(Module &module, TargetMachine &machine) {
  SmallString<0> text;
  raw_svector_ostream stream(text);
  legacy::PassManager passes;
  passes.add(new TargetLibraryInfoWrapperPass(no_c_library(machine.getTargetTriple())));
  if (machine.addPassesToEmitFile(passes, stream, nullptr, CodeGenFileType::AssemblyFile))
    reportFatalInternalError("the target cannot write assembly");
  passes.run(module);
  return std::string(text);
}

} // namespace scythe
