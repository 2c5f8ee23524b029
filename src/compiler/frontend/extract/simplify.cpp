#include "compiler/frontend/extract/simplify.hpp"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

template <typename Unit> void run_passes(Unit &unit, const Triple &triple, StringRef pipeline) {
  // With a C library, LLVM would bring in calls that no device has.
  TargetLibraryInfoImpl library(triple);
  library.disableAllFunctions();

  PassBuilder builder;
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
  cantFail(builder.parsePassPipeline(passes, pipeline));
  if constexpr (std::is_same_v<Unit, Module>)
    passes.run(unit, modules);
  else
    passes.run(unit, functions);
}

} // namespace

void simplify(Module &module) {
  run_passes(module, module.getTargetTriple(),
             "globaldce,"
             "function(lower-expect,sroa,early-cse,lower-constant-intrinsics,simplifycfg),"
             "ipsccp<no-func-spec>,function(instsimplify,adce,simplifycfg),globaldce");
}

void propagate_values(Function &function) {
  run_passes(function, function.getParent()->getTargetTriple(),
             "sroa,early-cse<memssa>,sccp,simplifycfg,gvn<no-pre;no-load-pre>,instsimplify,dse,"
             "adce,simplifycfg");
}

void remove_unused(Module &module) { run_passes(module, module.getTargetTriple(), "globaldce"); }

} // namespace scythe::frontend
