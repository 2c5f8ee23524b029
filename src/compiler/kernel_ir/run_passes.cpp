#include "compiler/kernel_ir/run_passes.hpp"

#include "compiler/kernel_ir/count_bits.hpp"
#include "compiler/kernel_ir/shield_divisions.hpp"

#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Scalar/IndVarSimplify.h>

using namespace llvm;

namespace scythe {
namespace {

template <typename Unit>
void run_on(Unit &unit, const Triple &triple, StringRef pipeline, TargetMachine *machine,
            LibFunc allowed) {
  // Work-items are the vector lanes, so LLVM's own vectorisers would only get in the way.
  PipelineTuningOptions tuning;
  tuning.LoopVectorization = false;
  tuning.LoopInterleaving = false;
  tuning.SLPVectorization = false;
  PassBuilder builder(machine, tuning);
  builder.registerPipelineParsingCallback(
      [](StringRef name, LoopPassManager &passes, ArrayRef<PassBuilder::PipelineElement>) {
        if (name == "narrow-indvars")
          passes.addPass(IndVarSimplifyPass(/*WidenIndVars=*/false));
        else if (name == "count-bits")
          passes.addPass(CountBits());
        else
          return false;
        return true;
      });
  builder.registerPipelineParsingCallback(
      [](StringRef name, FunctionPassManager &passes, ArrayRef<PassBuilder::PipelineElement>) {
        if (name == "shield-divisions")
          passes.addPass(ShieldDivisions());
        return name == "shield-divisions";
      });

  TargetLibraryInfoImpl library = no_c_library(triple);
  if (allowed != NotLibFunc)
    library.setAvailable(allowed);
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

TargetLibraryInfoImpl no_c_library(const Triple &triple) {
  TargetLibraryInfoImpl library(triple);
  library.disableAllFunctions();
  return library;
}

void run_passes(Module &module, StringRef pipeline, TargetMachine *machine, LibFunc allowed) {
  run_on(module, module.getTargetTriple(), pipeline, machine, allowed);
}

void run_passes(Function &function, StringRef pipeline, TargetMachine *machine) {
  run_on(function, function.getParent()->getTargetTriple(), pipeline, machine, NotLibFunc);
}

} // namespace scythe
