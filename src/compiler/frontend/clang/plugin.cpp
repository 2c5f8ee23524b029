// Where Scythe attaches to Clang: to its parser, and to the start of its optimisation pipeline.

#include "compiler/frontend/clang/check_captures.hpp"
#include "compiler/frontend/clang/find_device_globals.hpp"
#include "compiler/frontend/clang/kernel_attributes.hpp"
#include "compiler/frontend/clang/note_local_shapes.hpp"
#include "compiler/frontend/pipeline.hpp"
#include "compiler/kernel_ir/shield_divisions.hpp"

#include <scythe/abi/descriptor.hpp>

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/Path.h>

#include <dlfcn.h>

using namespace clang;

namespace scythe::frontend {
namespace {

std::string own_directory() {
  Dl_info library{};
  dladdr(reinterpret_cast<void *>(&own_directory), &library);
  return llvm::sys::path::parent_path(library.dli_fname).str();
}

SourceLocation locate(const Frame &place, SourceManager &sources) {
  const OptionalFileEntryRef file = sources.getFileManager().getOptionalFileRef(place.file);
  if (!file || place.line == 0)
    return {};
  return sources.translateFileLineCol(*file, place.line, std::max(place.column, 1U));
}

void show(CompilerInstance &compiler, Severity severity, const Frame &place, std::string message) {
  constexpr DiagnosticsEngine::Level levels[] = {DiagnosticsEngine::Note, DiagnosticsEngine::Remark,
                                                 DiagnosticsEngine::Warning,
                                                 DiagnosticsEngine::Error};
  const SourceLocation location = locate(place, compiler.getSourceManager());
  // As when the input is preprocessed.
  if (location.isInvalid() && !place.file.empty())
    message = place.file + ":" + std::to_string(place.line) + ": " + message;
  DiagnosticsEngine &engine = compiler.getDiagnostics();
  engine.Report(location, engine.getCustomDiagID(levels[static_cast<int>(severity)], "%0"))
      << message;
}

struct KernelPass : llvm::PassInfoMixin<KernelPass> {
  KernelPass(CompilerInstance &compiler, const Options &options)
      : compiler(compiler), options(options) {}

  llvm::PreservedAnalyses run(llvm::Module &host, llvm::ModuleAnalysisManager &) {
    if (llvm::Error error =
            compile_kernels(host, options, std::bind_front(show, std::ref(compiler))))
      show(compiler, Severity::error, {}, llvm::toString(std::move(error)));
    return llvm::PreservedAnalyses::none();
  }

  static bool isRequired() { return true; }

  CompilerInstance &compiler;
  const Options &options;
};

void read_compiler_settings(const CompilerInstance &compiler, Options &options) {
  const CodeGenOptions &code = compiler.getCodeGenOpts();
  const LangOptions &language = compiler.getLangOpts();
  // GNU as refuses a line table beside its own.
  options.line_tables =
      code.getDebugInfo() > llvm::codegenoptions::LocTrackingOnly && !code.DisableIntegratedAS;
  options.host_needs_locations = code.getDebugInfo() != llvm::codegenoptions::NoDebugInfo;
  options.noinline_is_deliberate = code.getInlining() == CodeGenOptions::NormalInlining;
  if (code.OptimizationLevel == 0 || !language.Sanitize.empty())
    options.kernel_flags |= abi::prefers_reference_path;
  if (language.UnsafeFPMath || code.FP32DenormalMode != llvm::DenormalMode::getIEEE())
    options.kernel_flags |= abi::flushes_denormals;
  for (const auto &[macro, is_undefined] : compiler.getPreprocessorOpts().Macros)
    options.command_line_macros += macro;
}

class Plugin : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &compiler,
                 const std::vector<std::string> &arguments) override {
    options_->tool_directory = own_directory();
    for (const std::string &argument : arguments)
      if (llvm::Error error = apply_argument(argument, *options_)) {
        DiagnosticsEngine &engine = compiler.getDiagnostics();
        engine.Report(engine.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
            << llvm::toString(std::move(error));
        return false;
      }
    read_compiler_settings(compiler, *options_);
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    CodeGenOptions &code = compiler.getCodeGenOpts();
    // Diagnostics need lines, with or without -g.
    if (!options_->host_needs_locations)
      code.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
    // -save-temps would leave the pipeline to a second process, where no plugin action runs.
    if (!code.SaveTempsFilePrefix.empty())
      code.DisableLLVMPasses = false;
    code.PassBuilderCallbacks.emplace_back(
        [&compiler, options = options_](llvm::PassBuilder &builder) {
          builder.registerPipelineStartEPCallback(
              [&compiler, options](llvm::ModulePassManager &passes, llvm::OptimizationLevel) {
                passes.addPass(KernelPass(compiler, *options));
              });
          // For the reference path, which is host code.
          builder.registerVectorizerStartEPCallback(
              [](llvm::FunctionPassManager &passes, llvm::OptimizationLevel level) {
                if (level != llvm::OptimizationLevel::O0)
                  passes.addPass(ShieldDivisions());
              });
        });
    watch_kernel_attributes(compiler.getPreprocessor());
    std::vector<std::unique_ptr<ASTConsumer>> consumers;
    consumers.push_back(find_device_globals(options_->device_globals));
    consumers.push_back(check_captures());
    consumers.push_back(note_local_shapes());
    return std::make_unique<MultiplexConsumer>(std::move(consumers));
  }

  /// Shared with the pass, which outlives this action.
  std::shared_ptr<Options> options_ = std::make_shared<Options>();
};

const FrontendPluginRegistry::Add<Plugin> registration("scythe", "Compiles SYCL kernels");

} // namespace
} // namespace scythe::frontend
