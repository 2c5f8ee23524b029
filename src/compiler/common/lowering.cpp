#include "compiler/common/lowering.hpp"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Scalar/IndVarSimplify.h>

using namespace llvm;

namespace scythe {
namespace {

/// Without this, LLVM would turn `printf` into `puts`, and loops into calls of `strlen`.
TargetLibraryInfoImpl no_c_library(const TargetMachine &machine) {
  TargetLibraryInfoImpl library(machine.getTargetTriple());
  library.disableAllFunctions();
  return library;
}

template <typename Unit>
void run_passes(Unit &unit, StringRef pipeline, TargetMachine &machine, bool has_memset = false) {
  // Work-items are the vector lanes, so LLVM's own vectorisers would only get in the way.
  PipelineTuningOptions tuning;
  tuning.LoopVectorization = false;
  tuning.LoopInterleaving = false;
  tuning.SLPVectorization = false;
  PassBuilder builder(&machine, tuning);
  builder.registerPipelineParsingCallback(
      [](StringRef name, LoopPassManager &passes, ArrayRef<PassBuilder::PipelineElement>) {
        if (name == "narrow-indvars")
          passes.addPass(IndVarSimplifyPass(/*WidenIndVars=*/false));
        return name == "narrow-indvars";
      });

  TargetLibraryInfoImpl library = no_c_library(machine);
  if (has_memset)
    library.setAvailable(LibFunc_memset);
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  functions.registerPass([&] { return TargetLibraryAnalysis(library); });
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  PassManager<Unit> passes;
  if (Error error = builder.parsePassPipeline(passes, pipeline))
    reportFatalInternalError(std::move(error));
  if constexpr (std::is_same_v<Unit, Module>)
    passes.run(unit, modules);
  else
    passes.run(unit, functions);
}

} // namespace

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
  run_passes(module, "function(loop(loop-rotate,loop-idiom,loop-deletion))", machine_, true);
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
  passes.add(new TargetLibraryInfoWrapperPass(no_c_library(machine)));
  if (machine.addPassesToEmitFile(passes, stream, nullptr, CodeGenFileType::AssemblyFile))
    reportFatalInternalError("the target cannot write assembly");
  passes.run(module);
  return std::string(text);
}

} // namespace scythe
