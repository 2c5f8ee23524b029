#include "compiler/frontend/pipeline.hpp"

#include "compiler/frontend/extract/clone_kernels.hpp"
#include "compiler/frontend/extract/expand_builtins.hpp"
#include "compiler/frontend/extract/inline_obstacles.hpp"
#include "compiler/frontend/extract/leave_out_obstructed.hpp"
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
#include "compiler/frontend/host/allow_uninitialised.hpp"
#include "compiler/frontend/host/find_kernels.hpp"
#include "compiler/frontend/host/key_calls.hpp"
#include "compiler/frontend/host/key_constants.hpp"
#include "compiler/frontend/host/mark_device_globals.hpp"
#include "compiler/frontend/host/mark_steps.hpp"
#include "compiler/frontend/host/meet_around_leaders.hpp"
#include "compiler/frontend/host/note_local_memory.hpp"
#include "compiler/frontend/host/prepare_reference_path.hpp"
#include "compiler/frontend/host/require_aspects.hpp"
#include "compiler/frontend/host/supply_shuffles.hpp"
#include "compiler/frontend/images/embed.hpp"
#include "compiler/frontend/images/reference_image.hpp"
#include "compiler/frontend/linking/find_externals.hpp"
#include "compiler/frontend/mark_convergent.hpp"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>

using namespace llvm;

namespace scythe::frontend {
namespace {

/// The host functions at which device code can begin.
SmallVector<Function *> entries_of(ArrayRef<SourceKernel> kernels,
                                   ArrayRef<GlobalValue *> exports) {
  SmallVector<Function *> entries;
  for (GlobalValue *exported : exports)
    entries.push_back(cast<Function>(exported->getAliaseeObject()));
  for (const SourceKernel &kernel : kernels)
    entries.push_back(kernel.entry);
  return entries;
}

/// Copies host code, and rids the copy of all that ties it to the host.
Expected<std::unique_ptr<Module>> extract(const Module &host, ArrayRef<SourceKernel> kernels,
                                          ArrayRef<GlobalValue *> exports, const Options &options) {
  std::unique_ptr<Module> module = clone_kernels(host, kernels, exports);
  fold_is_lowered(*module, true);
  remove_instrumentation(*module);
  remove_exceptions(*module);
  if (Error error = link_device_library(*module, options))
    return error;
  strip_host_details(*module, options);
  map_maths(*module);
  relax_floating_point(*module, options);
  remove_unused(*module);
  return module;
}

/// Turns extracted code into kernel IR, the kernel IR into images, and those into host constants.
Error lower(Module &module, std::vector<SourceKernel> &kernels, Module &host,
            const Options &options, const Reporter &report) {
  const StringMap<std::uint64_t> private_bytes = measure_private_memory(module);
  mark_convergent(module);
  simplify(module);
  inline_obstacles(module);
  leave_out_obstructed(module, kernels);
  expand_builtins(module);
  const std::vector<std::string> device_globals = replace_host_addresses(module);
  remove_unused(module);
  for (Function *kernel : kernels_of(module))
    note_effects(*kernel, device_globals.size());
  if (options.verify && verifyModule(module, &errs()))
    return createStringError("Scythe extracted invalid kernel IR");

  Expected<std::vector<TargetImage>> images = run_lowerings(module, host, options);
  if (!images)
    return images.takeError();
  for (const SourceKernel &kernel : kernels)
    diagnose(kernel, *images, options, report);
  const std::vector<SourceKernel> ordered = in_image_order(kernels, module);
  add_reference_image(*images, ordered, private_bytes);
  embed(host, ordered, *images, device_globals);
  return Error::success();
}

bool submits_host_tasks(const Module &host) {
  return any_of(host, [](const Function &function) {
    return function.isDeclaration() && function.getName().contains("7handler15begin_host_task");
  });
}

} // namespace

Error compile_kernels(Module &host, const Options &options, const Reporter &report) {
  const Annotations annotations = take_annotations(host);
  supply_shuffles(host);
  std::vector<SourceKernel> kernels = find_kernels(host, annotations, options.kernel_flags);
  require_aspects(kernels, annotations, report);
  note_local_memory(host, kernels);
  key_constants(host, options);
  const std::vector<GlobalValue *> exports = find_exports(host);
  const std::vector<SourceKernel> waiting = set_aside_for_link(kernels);
  mark_device_globals(host, options);
  const SmallVector<Function *> entries = entries_of(kernels, exports);
  key_calls(host, entries);
  const FunctionSet device_code = functions_reached(entries);
  allow_uninitialised(device_code);

  if (!waiting.empty() || !exports.empty()) {
    Expected<std::unique_ptr<Module>> bundle = extract(host, waiting, exports, options);
    if (!bundle)
      return bundle.takeError();
    attach_bundle(host, **bundle, waiting, options);
  }
  if (!kernels.empty()) {
    const auto complete = filter_to_vector<0>(kernels, std::not_fn(&SourceKernel::awaits_link));
    Expected<std::unique_ptr<Module>> module = extract(host, complete, {}, options);
    if (!module)
      return module.takeError();
    if (Error error = lower(**module, kernels, host, options, report))
      return error;
  } else if (submits_host_tasks(host)) {
    // Only so that the runtime hears when its library is unloaded.
    embed(host, {}, {}, {});
  }

  meet_around_leaders(host, device_code);
  prepare_reference_path(host, device_code);
  fold_is_lowered(host, false);
  mark_steps(host);
  if (!options.host_needs_locations)
    StripDebugInfo(host);
  return Error::success();
}

Error link_kernels(JoinedBundles &program, Options options, const Reporter &report) {
  remove_unused(*program.code);
  if (options.fallback == Fallback::warn && any_of(*program.code, is_import))
    options.fallback = Fallback::error;
  return lower(*program.code, program.kernels, *program.host, options, report);
}

} // namespace scythe::frontend
