#include "compiler/frontend/pipeline.hpp"

#include "compiler/frontend/extract/clone_kernels.hpp"
#include "compiler/frontend/extract/expand_builtins.hpp"
#include "compiler/frontend/extract/find_obstacle.hpp"
#include "compiler/frontend/extract/inline_obstacles.hpp"
#include "compiler/frontend/extract/link_device_library.hpp"
#include "compiler/frontend/extract/map_maths.hpp"
#include "compiler/frontend/extract/note_effects.hpp"
#include "compiler/frontend/extract/relax_floating_point.hpp"
#include "compiler/frontend/extract/remove_exceptions.hpp"
#include "compiler/frontend/extract/remove_instrumentation.hpp"
#include "compiler/frontend/extract/replace_host_addresses.hpp"
#include "compiler/frontend/extract/simplify.hpp"
#include "compiler/frontend/extract/strip_host_details.hpp"
#include "compiler/frontend/fold_is_lowered.hpp"
#include "compiler/frontend/host/find_kernels.hpp"
#include "compiler/frontend/host/mark_steps.hpp"
#include "compiler/frontend/host/prepare_reference_path.hpp"
#include "compiler/frontend/images/embed.hpp"
#include "compiler/frontend/mark_convergent.hpp"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

/// Turns a copy of host code into device code, as far as that can be done.
Error adapt_to_devices(Module &module, const Options &options) {
  fold_is_lowered(module, true);
  remove_instrumentation(module);
  remove_exceptions(module);
  if (Error error = link_device_library(module, options))
    return error;
  strip_host_details(module, options);
  map_maths(module);
  relax_floating_point(module, options);
  mark_convergent(module);
  simplify(module);
  inline_obstacles(module, options);
  return Error::success();
}

void leave_out_obstructed(Module &module, MutableArrayRef<SourceKernel> kernels,
                          const Options &options) {
  for (SourceKernel &kernel : kernels) {
    Function &function = *module.getFunction(kernel.symbol);
    kernel.obstacle = find_obstacle(function, options);
    if (kernel.obstacle)
      function.setLinkage(GlobalValue::InternalLinkage);
  }
  remove_unused(module);
}

/// Returns the symbols of the device globals that the kernels use.
std::vector<std::string> finish_kernel_ir(Module &module, const Options &options) {
  expand_builtins(module);
  std::vector<std::string> device_globals = replace_host_addresses(module, options);
  remove_unused(module);
  for (Function *kernel : kernels_of(module))
    note_effects(*kernel, device_globals.size());
  return device_globals;
}

/// An image lists its kernels in the module's order. Those that were left out come last.
void match_module(std::vector<SourceKernel> &kernels, Module &module) {
  std::vector<SourceKernel> ordered;
  for (const Function *function : kernels_of(module)) {
    ordered.push_back(
        *std::ranges::find(kernels, function->getName().str(), &SourceKernel::symbol));
    ordered.back().info = kernel_info(*function);
  }
  copy_if(kernels, std::back_inserter(ordered),
          [](const SourceKernel &kernel) { return kernel.obstacle.has_value(); });
  kernels = std::move(ordered);
}

Error verify(const Module &module) {
  std::string problem;
  raw_string_ostream stream(problem);
  if (verifyModule(module, &stream))
    return createStringError("Scythe extracted invalid kernel IR: " + problem);
  return Error::success();
}

Error build_images(Module &host, std::vector<SourceKernel> &kernels, const Options &options,
                   const Reporter &report) {
  const std::unique_ptr<Module> module = clone_kernels(host, kernels, options);
  if (Error error = adapt_to_devices(*module, options))
    return error;
  leave_out_obstructed(*module, kernels, options);
  const std::vector<std::string> device_globals = finish_kernel_ir(*module, options);
  match_module(kernels, *module);
  if (options.verify)
    if (Error error = verify(*module))
      return error;

  Expected<std::vector<TargetImage>> images = run_lowerings(*module, host, options);
  if (!images)
    return images.takeError();
  for (const SourceKernel &kernel : kernels)
    diagnose(kernel, *images, options, report);
  embed(host, kernels, *images, device_globals);
  return Error::success();
}

} // namespace

void compile_kernels(Module &host, const Options &options, const Reporter &report) {
  std::vector<SourceKernel> kernels = find_kernels(host, take_annotations(host));
  if (!kernels.empty()) {
    for (SourceKernel &kernel : kernels)
      kernel.info.flags = options.kernel_flags;
    if (Error error = build_images(host, kernels, options, report))
      report(Severity::error, {}, toString(std::move(error)));
    prepare_reference_path(host, kernels);
  }
  fold_is_lowered(host, false);
  mark_steps(host);
}

} // namespace scythe::frontend
