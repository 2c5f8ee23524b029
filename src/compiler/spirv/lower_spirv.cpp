#include "compiler/spirv/lower_spirv.hpp"

#include "compiler/common/copy_arguments.hpp"
#include "compiler/common/drop_hints.hpp"
#include "compiler/common/expand_atomics.hpp"
#include "compiler/common/fold_features.hpp"
#include "compiler/common/limit_growth.hpp"
#include "compiler/common/locks.hpp"
#include "compiler/common/place_group_memory.hpp"
#include "compiler/common/plan_inlining.hpp"
#include "compiler/common/return_raises.hpp"
#include "compiler/kernel_ir/builtins.hpp"
#include "compiler/kernel_ir/library.hpp"
#include "compiler/spirv/find_unsupported.hpp"
#include "compiler/spirv/groups/emulate_sub_groups.hpp"
#include "compiler/spirv/groups/gather_barriers.hpp"
#include "compiler/spirv/groups/keep_lockstep.hpp"
#include "compiler/spirv/groups/rotate_groups.hpp"
#include "compiler/spirv/groups/share_locks.hpp"
#include "compiler/spirv/groups/use_sub_groups.hpp"
#include "compiler/spirv/hoist_variables.hpp"
#include "compiler/spirv/legalise/expand_integers.hpp"
#include "compiler/spirv/legalise/expand_maths.hpp"
#include "compiler/spirv/legalise/legalise_atomics.hpp"
#include "compiler/spirv/legalise/legalise_memory.hpp"
#include "compiler/spirv/legalise/soften_short_floats.hpp"
#include "compiler/spirv/legalise/split_integers.hpp"
#include "compiler/spirv/legalise/widen_integers.hpp"
#include "compiler/spirv/lower_output.hpp"
#include "compiler/spirv/lower_queries.hpp"
#include "compiler/spirv/write/write_effects.hpp"
#include "compiler/spirv/write/write_image.hpp"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace scythe::spirv {
namespace {

// The driver optimises, so these only make the code small and regular.
constexpr StringLiteral inline_all = "function(sroa,early-cse,simplifycfg),always-inline,globaldce,"
                                     "function(lower-constant-intrinsics,sroa,expand-reductions,"
                                     "scalarizer<load-store>,sroa,early-cse,simplifycfg,adce)";
constexpr StringLiteral structure =
    "function(lower-switch,fix-irreducible,unreachableblockelim,loop-simplify)";
constexpr StringLiteral inline_library =
    "always-inline,globaldce,function(sroa,scalarizer<load-store>,early-cse,simplifycfg,adce,"
    "lower-switch,fix-irreducible,unreachableblockelim)";
constexpr StringLiteral clean_up = "function(unreachableblockelim,dce),globaldce";

bool takes_lock(Function &kernel, const Steps &steps) {
  if (!find_spin(kernel).access)
    return false;
  // A lock is known by operands that do not change in the loop.
  steps.optimise(kernel, "loop-mssa(licm)");
  return find_spin(kernel).takes_lock;
}

std::vector<Entry> choose_entries(Module &module) {
  std::vector<Entry> entries;
  for (Function *kernel : kernels_of(module)) {
    Entry entry = entries.emplace_back(kernel, kernel->getName().str(), kernel_info(*kernel));
    if (!has_sub_group_operations(*kernel) || !suits_own_sub_groups(*kernel) ||
        !calls_to(Builtin::root_barrier, *kernel).empty())
      continue;
    ValueToValueMapTy copies;
    entry.function = CloneFunction(kernel, copies);
    entry.module.sub_group_size = entry.sub_group_size();
    entries.push_back(entry);
  }
  return entries;
}

void lower_groups(Entry &entry) {
  if (entry.module.sub_group_size == 0 && has_sub_group_operations(*entry.function))
    return emulate_sub_groups(entry);
  gather_barriers(*entry.function);
  use_sub_groups(entry);
}

void link_own_library(Module &module, const LowerOptions &options) {
  const ExitOnError check("scythe-lower: ");
  check(link_library(module, check(open_library(options.library_directory + "/spirv.bc", module))));
}

void drop_unsupported(std::vector<Entry> &entries, Report &report) {
  std::erase_if(entries, [&](const Entry &entry) {
    KernelReport &kernel = report.kernels[entry.symbol];
    if (entry.module.sub_group_size == 0) {
      kernel.static_local_bytes = entry.module.static_local_bytes;
      kernel.unsupported = find_unsupported(*entry.function);
    }
    if (kernel.unsupported)
      entry.function->eraseFromParent();
    return kernel.unsupported.has_value();
  });
}

} // namespace

Lowered lower(Module &module, const LowerOptions &options) {
  const Steps steps(options);
  const auto step = [&](StringRef name, function_ref<void()> run) { steps.run(name, module, run); };
  const auto step_module = [&](StringRef name, void (*run)(Module &)) {
    step(name, [&] { run(module); });
  };
  const auto step_passes = [&](StringRef name, StringRef pipeline) {
    step(name, [&] { steps.optimise(module, pipeline); });
  };
  std::vector<Entry> entries;
  const auto step_each = [&](StringRef name, function_ref<void(Entry &)> run) {
    step(name, [&] { for_each(entries, run); });
  };
  Lowered lowered;
  ConstantPool constants;

  step("fold-features", [&] { fold_features(module, {}); });
  step("limit-growth", [&] { limit_growth(module); });
  step_module("plan-inlining", plan_inlining);
  step_passes("inline", inline_all);
  step_module("return-raises", return_raises);
  step_module("copy-arguments", copy_arguments);
  step("drop-hints", [&] { for_each(module, drop_hints); });
  step_module("hoist-variables", hoist_variables);
  step_module("lower-output", lower_output);

  step_passes("structure", structure);
  step("expand-atomics", [&] { expand_atomics(module, scope_name); });
  step("share-locks", [&] {
    for (Function *kernel : kernels_of(module))
      if (takes_lock(*kernel, steps) && !has_sub_group_operations(*kernel))
        share_locks(*kernel);
  });
  step("keep-lockstep", [&] { for_each(make_pointee_range(kernels_of(module)), keep_lockstep); });
  step("choose-entries", [&] { entries = choose_entries(module); });
  step_each("rotate-groups", [&](Entry &entry) {
    if (rotate_groups(entry))
      steps.optimise(*entry.function, "sroa,lower-switch,fix-irreducible,loop-simplify");
  });
  step_each("lower-groups", lower_groups);
  step_each("lower-queries", lower_queries);
  step_each("place-group-memory", [](Entry &entry) {
    entry.module.static_local_bytes += place_group_memory(*entry.function);
  });

  step_module("legalise-atomics", legalise_atomics);
  step_module("soften-short-floats", soften_short_floats);
  step("link-library", [&] { link_own_library(module, options); });
  step_passes("inline-library", inline_library);
  step("drop-hints", [&] { for_each(module, drop_hints); });
  step_module("expand-maths", expand_maths);
  step_module("expand-integers", expand_integers);
  step("drop-unsupported", [&] { drop_unsupported(entries, lowered.report); });
  step("strip", [&] {
    StripDebugInfo(module);
    steps.optimise(module, "globaldce");
  });

  step("pool-constants", [&] { constants = pool_constants(module); });
  step_module("legalise-memory", legalise_memory);
  step_module("widen-integers", widen_integers);
  step_module("split-integers", split_integers);
  step_passes("clean-up", clean_up);
  step_module("forward-words", forward_words);
  step_each("make-entry", make_entry);

  lowered.image = write_image(entries, constants, options.kernel_order);
  return lowered;
}

} // namespace scythe::spirv
