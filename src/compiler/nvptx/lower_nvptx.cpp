#include "compiler/nvptx/lower_nvptx.hpp"

#include "compiler/common/copy_arguments.hpp"
#include "compiler/common/expand_atomics.hpp"
#include "compiler/common/fix_axes.hpp"
#include "compiler/common/fold_features.hpp"
#include "compiler/common/fold_known_words.hpp"
#include "compiler/common/limit_growth.hpp"
#include "compiler/common/plan_inlining.hpp"
#include "compiler/common/read_closure_in_place.hpp"
#include "compiler/common/return_raises.hpp"
#include "compiler/nvptx/align_pointers.hpp"
#include "compiler/nvptx/complete_joins.hpp"
#include "compiler/nvptx/emit_ptx.hpp"
#include "compiler/nvptx/expand_maths.hpp"
#include "compiler/nvptx/find_unsupported.hpp"
#include "compiler/nvptx/flatten_switches.hpp"
#include "compiler/nvptx/guard_costly_maths.hpp"
#include "compiler/nvptx/infer_spaces.hpp"
#include "compiler/nvptx/inline_single_calls.hpp"
#include "compiler/nvptx/link_libraries.hpp"
#include "compiler/nvptx/loads_in_loop.hpp"
#include "compiler/nvptx/lower_collectives.hpp"
#include "compiler/nvptx/lower_images.hpp"
#include "compiler/nvptx/lower_printf.hpp"
#include "compiler/nvptx/lower_queries.hpp"
#include "compiler/nvptx/lower_raise.hpp"
#include "compiler/nvptx/lower_root_barriers.hpp"
#include "compiler/nvptx/lower_tiles.hpp"
#include "compiler/nvptx/make_reducible.hpp"
#include "compiler/nvptx/mark_read_only.hpp"
#include "compiler/nvptx/narrow_indices.hpp"
#include "compiler/nvptx/peel_strided_loops.hpp"
#include "compiler/nvptx/pin_optional_maths.hpp"
#include "compiler/nvptx/qualify_atomics.hpp"
#include "compiler/nvptx/request_unrolling.hpp"
#include "compiler/nvptx/separate_pointers.hpp"
#include "compiler/nvptx/shape_range.hpp"
#include "compiler/nvptx/spread_items.hpp"
#include "compiler/nvptx/target.hpp"
#include "compiler/nvptx/test_after_step.hpp"
#include "compiler/nvptx/trim_debug_info.hpp"
#include "compiler/nvptx/unrestrict_barriers.hpp"
#include "compiler/nvptx/unroll_counted_loops.hpp"
#include "compiler/nvptx/unroll_for_small_launches.hpp"
#include "compiler/nvptx/unswitch_loops.hpp"
#include "compiler/nvptx/variant.hpp"
#include "compiler/nvptx/widen_copies.hpp"

#include <scythe/abi/descriptor.hpp>

#include <llvm/ADT/Sequence.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

// It is dead once features are folded, and must not count towards a kernel's size.
constexpr StringLiteral drop_software_sampler =
    "ipsccp<no-func-spec>,function(simplifycfg),globaldce";
constexpr StringLiteral inline_all = "function(sroa,early-cse,simplifycfg),always-inline,globaldce";
constexpr StringLiteral form_values = "function(sroa,scalarizer,early-cse<memssa>)";
// Maths is still opaque and pure here, so this is when it can leave loops and be shared.
constexpr StringLiteral simplify = "function(instcombine<no-verify-fixpoint>,simplifycfg,sroa,"
                                   "loop-mssa(licm),adce,loop-simplify)";
// Shows which pointers the functions that remain only read.
constexpr StringLiteral describe_parameters =
    "cgscc(function-attrs<skip-non-recursive-function-attrs>)";
constexpr StringLiteral count_bits = "function(loop(loop-rotate,count-bits))";
constexpr StringLiteral unroll_arrays_into_registers =
    "loop-unroll<no-partial;no-peeling;no-runtime;no-upperbound;full-unroll-max=0>,sroa,"
    "early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm)";
// Joins the blocks that lost their branches.
constexpr StringLiteral tidy =
    "instsimplify,simplifycfg,early-cse,instcombine<no-verify-fixpoint>,adce";

constexpr abi::Feature features[] = {abi::Feature::bfloat16_conversion,
                                     abi::Feature::byte_dot_product, abi::Feature::matrix_tiles,
                                     abi::Feature::warp_instructions, abi::Feature::texture_units};

StringRef scope_name(abi::Scope scope) {
  return scope == abi::Scope::system ? "" : scope == abi::Scope::device ? "device" : "block";
}

/// Its usual form takes several more instructions to handle denormals.
void flush_if_approximate(Function &function) {
  const auto [head, tail] = function.getName().split(".approx.");
  if (!function.isIntrinsic() || !function.getReturnType()->isFloatTy() ||
      (tail != "f" && tail != "f32"))
    return;
  const std::string name = (head + ".approx.ftz." + tail).str();
  if (Intrinsic::lookupIntrinsicID(name) != Intrinsic::not_intrinsic)
    function.replaceAllUsesWith(
        function.getParent()->getOrInsertFunction(name, function.getFunctionType()).getCallee());
}

/// Kernels share their callees, so they flush denormals only if all of them may.
void set_denormal_mode(Module &module, ArrayRef<Entry> entries) {
  const bool flushes =
      all_of(entries, [](const Entry &entry) { return entry.info.flags & abi::flushes_denormals; });
  module.setModuleFlag(Module::Override, "nvvm-reflect-ftz", flushes);
  for (Function &function : module) {
    function.removeFnAttr("denormal-fp-math");
    function.addFnAttr("denormal-fp-math-f32", flushes ? "preserve-sign" : "ieee");
    if (flushes)
      flush_if_approximate(function);
  }
}

std::optional<Finding> check(const Entry &entry) {
  if (entry.parameter_bytes() <= max_parameter_bytes)
    return find_unsupported(*entry.function);
  return Finding{
      formatv("needs {0} bytes of arguments, and NVIDIA GPUs take at most {1}; capture a "
              "pointer to the data instead",
              entry.parameter_bytes(), max_parameter_bytes),
      {}};
}

void drop_unsupported(std::vector<Entry> &entries, Report &report) {
  std::erase_if(entries, [&](const Entry &entry) {
    KernelReport &kernel = report.kernels[entry.symbol];
    kernel.static_local_bytes = entry.static_local_bytes;
    kernel.unsupported = check(entry);
    if (kernel.unsupported)
      entry.function->eraseFromParent();
    return kernel.unsupported.has_value();
  });
}

void add_variants(std::vector<Entry> &entries) {
  for (const std::size_t index : seq(entries.size()))
    if (std::optional<Entry> variant = separate_pointers(entries[index]))
      entries.push_back(std::move(*variant));
}

/// Of a kernel and its variant only the variant gets one, which keeps the image small.
void plan_small_launch_texts(MutableArrayRef<Entry> entries) {
  const StringSet<> have_variants = symbols_with_variants(entries);
  for (Entry &entry : entries)
    if (entry.loads_in_loop && (entry.is_variant() || !have_variants.contains(entry.symbol)))
      entry.has_small_launch_text = gains_from_unrolling_further(*entry.function);
}

} // namespace

Lowered lower(Module &module, const LowerOptions &options) {
  const unsigned architecture = architecture_of(options.target);
  const std::unique_ptr<TargetMachine> machine = create_machine(architecture);
  const Steps steps(options, *machine);
  const auto step = [&](StringRef name, function_ref<void()> run) { steps.run(name, module, run); };
  std::vector<Entry> entries;
  const auto step_each = [&](StringRef name, function_ref<void(Entry &)> run) {
    step(name, [&] { for_each(entries, run); });
  };
  Lowered lowered;

  step("retarget", [&] { retarget(module, *machine); });
  step("fold-features", [&] { fold_features(module, features); });
  step("lower-images", [&] {
    if (lower_images(module))
      steps.optimise(module, drop_software_sampler);
  });
  step("limit-growth", [&] { limit_growth(module); });
  step("plan-inlining", [&] {
    plan_inlining(module);
    keep_hierarchical_marks(module);
  });
  step("inline", [&] { steps.optimise(module, inline_all); });
  step("spread-items", [&] {
    for (Function *kernel : kernels_of(module))
      spread_items(*kernel, steps);
  });
  step("inline-single-calls", [&] {
    if (inline_single_calls(module))
      steps.optimise(module, inline_all);
  });
  step("return-raises", [&] { return_raises(module); });
  step("unrestrict-barriers", [&] { unrestrict_barriers(module); });
  step("hide-narrow-ids", [&] {
    steps.optimise(module, form_values);
    for (Function *kernel : kernels_of(module))
      hide_narrow_ids(*kernel);
  });
  step("pin-optional-maths", [&] {
    for (Function *kernel : kernels_of(module))
      pin_optional_maths(*kernel);
  });
  step("simplify", [&] { steps.optimise(module, simplify); });
  step("copy-arguments", [&] { copy_arguments(module); });
  step("describe-parameters", [&] { steps.optimise(module, describe_parameters); });
  step("make-entry", [&] {
    for (Function *kernel : kernels_of(module)) {
      fix_axes(*kernel);
      read_closure_in_place(*kernel);
      fold_known_words(*kernel);
      entries.push_back(make_entry(*kernel));
    }
  });
  step_each("complete-joins", [](Entry &entry) { complete_joins(*entry.function); });
  step_each("lower-collectives", [](Entry &entry) { lower_collectives(*entry.function); });
  step_each("lower-root-barriers", [](Entry &entry) { lower_root_barriers(*entry.function); });
  step_each("lower-tiles", [](Entry &entry) { lower_tiles(*entry.function); });
  step_each("lower-queries", lower_queries);
  step("compute-narrow-ids", [&] { compute_narrow_ids(module); });
  step_each("lower-raise", lower_raise);
  step("lower-printf", [&] { lower_printf(module); });
  step_each("guard-library-maths", [](Entry &entry) {
    // Without branches, a thread can run several work-items of a range.
    if (entry.info.kind != abi::KernelKind::range)
      guard_costly_maths(*entry.function);
  });
  step("expand-maths", [&] { expand_maths(module); });
  step("link-libraries", [&] { link_libraries(module, *machine, options.library_directory); });
  step("expand-atomics", [&] { expand_atomics(module, scope_name); });
  step("drop-unsupported", [&] { drop_unsupported(entries, lowered.report); });
  step("set-denormal-mode", [&] { set_denormal_mode(module, entries); });
  step("trim-debug-info", [&] { trim_debug_info(module, options.line_tables); });
  step("count-bits", [&] { steps.optimise(module, count_bits); });
  step("form-memsets", [&] { steps.form_memsets(module); });
  step_each("peel-strided-loops", [](Entry &entry) { peel_strided_loops(*entry.function); });
  step("request-unrolling", [&] { request_unrolling(module); });
  step("separate-pointers", [&] { add_variants(entries); });
  step("optimise", [&] {
    infer_spaces_but_private(module, steps);
    steps.optimise(module, "default<O3>");
    infer_spaces_but_private(module, steps);
  });
  step_each("unroll-bounded-loops", [&](Entry &entry) {
    if (request_bounded_unrolling(*entry.function))
      steps.optimise(*entry.function, unroll_arrays_into_registers);
  });
  step_each("flatten-switches", [&](Entry &entry) {
    if (flatten_switches(*entry.function))
      steps.optimise(*entry.function, tidy);
  });
  step_each("unswitch-loops", [&](Entry &entry) {
    if (unswitch_loops(*entry.function))
      steps.optimise(*entry.function, tidy);
  });
  step("infer-spaces", [&] { infer_all_spaces(module, steps); });
  step_each("unroll-counted-loops",
            [&](Entry &entry) { unroll_counted_loops(*entry.function, steps); });
  step("align-pointers", [&] { align_pointers(entries); });
  step("widen-copies", [&] { widen_copies(module); });
  step_each("mark-read-only", [](Entry &entry) { mark_read_only(*entry.function); });
  step("narrow-indices", [&] { narrow_indices(module); });
  step_each("note-loads", [](Entry &entry) { entry.loads_in_loop = loads_in_loop(entry); });
  step_each("shape-range", shape_range);
  step_each("guard-costly-maths", [](Entry &entry) { guard_costly_maths(*entry.function); });
  step_each("test-after-step", [](Entry &entry) { test_after_step(*entry.function); });
  step("qualify-atomics", [&] { qualify_atomics(module); });
  step("make-reducible", [&] { make_reducible(module); });
  step("plan-small-launch-texts", [&] { plan_small_launch_texts(entries); });

  SmallVector<CompiledKernel, 0> kernels;
  for (const Entry &entry : entries)
    kernels.push_back(emit_ptx(entry, architecture, options));
  lowered.image = write_image(kernels, options.kernel_order);
  return lowered;
}

} // namespace scythe::nvptx
