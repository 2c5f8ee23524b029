#include "compiler/cpu/vectoriser.hpp"

#include "compiler/common/drop_hints.hpp"
#include "compiler/common/expand_meetings.hpp"
#include "compiler/common/split_composites.hpp"
#include "compiler/cpu/atomics/local.hpp"
#include "compiler/cpu/cost_model.hpp"
#include "compiler/cpu/finish/estimate_reciprocal_roots.hpp"
#include "compiler/cpu/pipelines.hpp"
#include "compiler/cpu/prepare/copy_return_paths.hpp"
#include "compiler/cpu/prepare/form_records.hpp"
#include "compiler/cpu/prepare/gather_lanes.hpp"
#include "compiler/cpu/prepare/mark_leaps.hpp"
#include "compiler/cpu/prepare/mark_outputs.hpp"
#include "compiler/cpu/prepare/narrow_through_float.hpp"
#include "compiler/cpu/prepare/share_constant_tables.hpp"
#include "compiler/cpu/prepare/spread_private_memory.hpp"
#include "compiler/cpu/prepare/unroll_row_walks.hpp"

using namespace llvm;

namespace scythe::cpu {
namespace {

/// Of one function. Further calls share the form in which every argument varies.
constexpr std::ptrdiff_t max_forms = 6;

} // namespace

void Vectoriser::step(StringRef name, Function &function,
                      function_ref<void(Function &)> change) const {
  change(function);
  steps_.finished(name, function);
}

void Vectoriser::make_scalar(Function &function) const {
  step("drop-hints", function, drop_assumptions);
  step("split-composites", function, split_composites);
  step("share-constant-tables", function, share_constant_tables);
  step("narrow-through-float", function, narrow_through_float);
}

void Vectoriser::prepare(Function &body, Variant variant) const {
  if (variant.width == 1)
    return;
  step("spread-private-memory", body,
       [&](Function &f) { spread_private_memory(f, variant.width); });
  steps_.optimise(body, pipeline::tidy_body);
  steps_.optimise(body, pipeline::structure);
  step("gather-lanes", body, [&](Function &f) { gather_lanes(f, variant); });
  if (expand_meetings(body))
    steps_.optimise(body, pipeline::structure);
  if (copy_return_paths(body, variant))
    steps_.optimise(body, pipeline::structure);
  steps_.finished("structure", body);
  if (variant.layout == Layout::rows)
    step("unroll-row-walks", body, [&](Function &f) { unroll_row_walks(f, variant, steps_); });
  step("form-records", body, [&](Function &f) { form_records(f, variant, steps_); });
  if (variant.layout == Layout::rows)
    step("mark-outputs", body, mark_outputs);
  step("mark-leaps", body, mark_leaps);
}

Widened Vectoriser::finish(Function &body, Variant variant) {
  Widened result{&body, {}};
  if (variant.width > 1) {
    result = widen(body, variant, isa_, [&](const CallForm &form) { return find_form(form); });
    steps_.finished("widen", *result.body);
  } else {
    steps_.optimise(body, pipeline::vectorise_loops);
  }
  step("estimate-reciprocal-roots", *result.body,
       [&](Function &f) { estimate_reciprocal_roots(f, isa_); });
  step("relax-local-atomics", *result.body, relax_local_atomics);
  steps_.optimise(*result.body, pipeline::tidy_vectors);
  return result;
}

Function *Vectoriser::find_form(const CallForm &form) {
  if (const auto found = forms_.find(form); found != forms_.end())
    return found->second;
  const auto is_kin = [&](const auto &entry) { return entry.first.callee == form.callee; };
  const auto has_stride = [](const std::optional<std::int64_t> &stride) {
    return stride.has_value();
  };
  if (count_if(forms_, is_kin) >= max_forms && any_of(form.strides, has_stride))
    return nullptr;
  Function *wide = can_have_forms(*form.callee) ? build_form(form) : nullptr;
  return forms_[form] = wide;
}

Function *Vectoriser::build_form(const CallForm &form) {
  const Variant variant{form.width, Layout::flat};
  Function &body = make_form_body(form);
  make_scalar(body);
  prepare(body, variant);
  if (widening_pays(widened_cost(Shapes(body, variant), body, isa_)))
    return finish(body, variant).body;
  body.eraseFromParent();
  return nullptr;
}

} // namespace scythe::cpu
