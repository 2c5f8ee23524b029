#include "compiler/cpu/lower_cpu.hpp"

#include "compiler/common/expand_atomics.hpp"
#include "compiler/common/fix_axes.hpp"
#include "compiler/common/fold_features.hpp"
#include "compiler/common/fold_known_words.hpp"
#include "compiler/common/limit_growth.hpp"
#include "compiler/common/place_group_memory.hpp"
#include "compiler/common/read_closure_in_place.hpp"
#include "compiler/common/return_raises.hpp"
#include "compiler/cpu/analysis/register_pressure.hpp"
#include "compiler/cpu/analysis/shapes.hpp"
#include "compiler/cpu/analysis/use_of_ids.hpp"
#include "compiler/cpu/atomics/defer_additions.hpp"
#include "compiler/cpu/atomics/local.hpp"
#include "compiler/cpu/atomics/mark_deferrable.hpp"
#include "compiler/cpu/atomics/screen_extremes.hpp"
#include "compiler/cpu/choose_variants.hpp"
#include "compiler/cpu/cost_model.hpp"
#include "compiler/cpu/finish/attach_lines.hpp"
#include "compiler/cpu/finish/branch_over_divisions.hpp"
#include "compiler/cpu/finish/build_runner.hpp"
#include "compiler/cpu/finish/keep_masks_wide.hpp"
#include "compiler/cpu/finish/narrow_gathers.hpp"
#include "compiler/cpu/finish/run_groups.hpp"
#include "compiler/cpu/finish/skip_idle_vectors.hpp"
#include "compiler/cpu/finish/split_at_barriers.hpp"
#include "compiler/cpu/finish/write_image.hpp"
#include "compiler/cpu/finish/zero_unset_floats.hpp"
#include "compiler/cpu/pipelines.hpp"
#include "compiler/cpu/prepare/force_inlining.hpp"
#include "compiler/cpu/prepare/form_global_ids.hpp"
#include "compiler/cpu/prepare/inline_maths.hpp"
#include "compiler/cpu/prepare/mark_stripes.hpp"
#include "compiler/cpu/prepare/specialise.hpp"
#include "compiler/cpu/vectoriser.hpp"
#include "compiler/kernel_ir/unrestrict.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Target/TargetMachine.h>

#include <set>

using namespace llvm;

namespace scythe::cpu {
namespace {

/// As many `float`s as fill a cache line.
constexpr unsigned rows_in_band = 16;

void retarget(Module &module, const TargetMachine &machine) {
  module.setTargetTriple(machine.getTargetTriple());
  module.setDataLayout(machine.createDataLayout());
  module.setPICLevel(PICLevel::BigPIC);
}

/// `#pragma unroll` was written for GPUs. Widening multiplies each instruction again, and private
/// arrays that stay in memory are cheap here, so it gets a small part of LLVM's usual allowance.
void limit_unrolling() { set_llvm_option("pragma-unroll-threshold", "300"); }

/// A gather or scatter that x86 lacks becomes an access for each lane, and the scheduler compares
/// every pair of the accesses that it holds in view.
void limit_scheduling() { set_llvm_option("dag-maps-huge-region", "64"); }

/// Calls go through the GOT, where no lazy binding can clobber a vector argument, and stacks are
/// probed, so that an overflow meets the guard page.
void set_code_attributes(Module &module) {
  for (Function &function : module) {
    if (!function.isDeclaration()) {
      function.addFnAttr("probe-stack", "inline-asm");
      function.setUWTableKind(UWTableKind::Async);
    } else if (!function.isIntrinsic()) {
      function.addFnAttr(Attribute::NonLazyBind);
    }
  }
}

Finding describe(const Choice &choice, unsigned dimensions) {
  SmallVector<std::string> others;
  const unsigned best = choice.variants.front().width;
  for (const Variant &variant : choice.variants)
    if (variant.width != best && !is_contained(others, utostr(variant.width)))
      others.push_back(utostr(variant.width));
  std::string message = formatv("runs {0} wide", best);
  if (const unsigned axis = choice.variants.front().lane_axis; axis != 0)
    message += formatv(" along dimension {0}", dimensions - 1 - axis);
  message += formatv(", because {0}", choice.reason);
  if (!others.empty())
    message += formatv(" ({0} wide where rows are no multiple of {1})", join(others, " or "), best);
  return {message, {}};
}

class KernelLowering {
public:
  KernelLowering(Function &kernel, const Isa &isa, const Steps &steps, Vectoriser &vectoriser,
                 KernelReport &report)
      : kernel_(kernel), isa_(isa), steps_(steps), vectoriser_(vectoriser), report_(report) {}

  Runner lower() {
    vectoriser_.make_scalar(kernel_);
    form_global_ids(kernel_);
    steps_.finished("form-global-ids", kernel_);
    mark_stripes(kernel_);
    report_.static_local_bytes = place_group_memory(kernel_);
    steps_.finished("place-group-memory", kernel_);
    mark_local_atomics(kernel_);
    mark_deferrable(kernel_);
    screen_extremes(kernel_);

    const Choice choice = choose_variants(kernel_, isa_, [&](Variant variant) {
      Function &body = prepare_body(variant);
      const Shapes shapes(body, variant);
      const std::array columns{false, walks_columns(body, shapes, 1),
                               walks_columns(body, shapes, 2)};
      const Trial trial{leaves_work_to_one(body),
                        walks_own_rows(body, shapes),
                        cuts_vectors(body, shapes),
                        widened_cost(shapes, body, isa_),
                        columns,
                        !columns[1] && may_start_anywhere(body, shapes),
                        chained_bytes(shapes)};
      body.eraseFromParent();
      return trial;
    });
    report_.unsupported = choice.obstacle;
    if (choice.variants.empty())
      return {};
    report_.remarks.push_back(describe(choice, kernel_info(kernel_).dimensions));

    Runner runner{};
    SmallVector<FinishedBody> bodies;
    for (const Variant &variant : choice.variants) {
      bodies.push_back(build_body(variant, /*is_reported=*/bodies.empty()));
      runner.scratch_bytes_per_item =
          std::max(runner.scratch_bytes_per_item,
                   divideCeil(bodies.back().split.scratch_bytes, variant.width));
    }
    runner.function =
        &build_runner(kernel_, bodies, choice.trial.walks_columns[1] ? rows_in_band : 1);
    return runner;
  }

private:
  Function &prepare_body(Variant variant) {
    Function &body = specialise(kernel_, variant);
    steps_.finished("specialise", body);
    vectoriser_.prepare(body, variant);
    return body;
  }

  FinishedBody build_body(Variant variant, bool is_reported) {
    const auto [body, serial_work] = vectoriser_.finish(prepare_body(variant), variant);
    if (is_reported)
      remark_on(serial_work);
    SplitBody split = split_at_barriers(*body);
    steps_.finished("split-at-barriers", *body);
    return {body, variant, std::move(split)};
  }

  void remark_on(ArrayRef<SerialWork> serial_work) {
    std::set<std::pair<StringRef, const DILocation *>> seen;
    for (const auto &[what, location] : serial_work)
      if (seen.emplace(what, location).second)
        report_.remarks.push_back({"runs " + what + " lane by lane", frames_of(location)});
  }

  Function &kernel_;
  const Isa &isa_;
  const Steps &steps_;
  Vectoriser &vectoriser_;
  KernelReport &report_;
};

} // namespace

Lowered lower(Module &module, const LowerOptions &options) {
  const Isa *isa =
      find_if(instruction_sets, [&](const Isa &row) { return row.name == options.target; });
  if (isa == std::end(instruction_sets))
    reportFatalUsageError("no target is named '" + Twine(options.target) + "'");
  const std::unique_ptr<TargetMachine> machine =
      create_target_machine("x86_64-unknown-linux-gnu", isa->name, isa->features);
  retarget(module, *machine);
  limit_unrolling();
  limit_scheduling();
  const Steps steps(options, *machine);
  const SmallVector<Function *> kernels = kernels_of(module);

  steps.run("fold-features", module, [&] { fold_features(module, {}); });
  steps.run("limit-growth", module, [&] { limit_growth(module, is_shared_sampler); });
  steps.run("inline", module, [&] {
    unrestrict(module);
    for (Function *kernel : kernels)
      describe_closure(*kernel, *kernel->getArg(0));
    steps.optimise(module, pipeline::inline_small);
    force_inlining(module);
    steps.optimise(module, pipeline::inline_rest);
  });
  steps.run("return-raises", module, [&] { return_raises(module); });
  steps.run("optimise-scalars", module, [&] {
    for_each(make_pointee_range(kernels), fix_axes);
    for_each(make_pointee_range(kernels), read_closure_in_place);
    for_each(make_pointee_range(kernels), fold_known_words);
    // A group never leaves its thread, so its fences need only restrain the compiler.
    expand_atomics(module, [](abi::Scope scope) {
      return scope <= abi::Scope::work_group ? "singlethread" : "";
    });
    steps.optimise(module, pipeline::optimise_scalars);
  });
  steps.run("inline-maths", module, [&] { inline_maths(module, options.library_directory); });

  Lowered result{.image = {}, .report = {.form = ImageForm::assembly, .kernels = {}}};
  StringMap<Runner> runners;
  Vectoriser vectoriser(*isa, steps);
  for (Function *kernel : kernels) {
    KernelReport &report = result.report.kernels[kernel->getName().str()];
    runners[kernel->getName()] = KernelLowering(*kernel, *isa, steps, vectoriser, report).lower();
    kernel->eraseFromParent();
  }

  steps.run("optimise-vectors", module, [&] {
    if (options.line_tables)
      attach_lines(module);
    else
      StripDebugInfo(module);
    defer_additions(module, options.library_directory);
    add_kernel_table(module, runners, options);
    set_code_attributes(module);
    steps.optimise(module, pipeline::optimise_vectors);
    steps.form_memsets(module);
  });
  steps.run("skip-idle-vectors", module, [&] {
    for (Function &function : module)
      if (function.hasFnAttribute(phases_attribute)) {
        steps.optimise(function, pipeline::separate_phases);
        skip_idle_vectors(function);
      }
  });
  steps.run("narrow-gathers", module, [&] { for_each(module, narrow_gathers); });
  steps.run("zero-unset-floats", module, [&] { for_each(module, zero_unset_floats); });
  if (isa->has_mask_registers)
    steps.run("branch-over-divisions", module, [&] { for_each(module, branch_over_divisions); });
  steps.run("keep-masks-wide", module, [&] {
    for (Function &function : module)
      if (!isa->has_mask_registers && !function.isDeclaration())
        keep_masks_wide(function);
  });
  result.image = write_image(module, *machine, options);
  return result;
}

} // namespace scythe::cpu
