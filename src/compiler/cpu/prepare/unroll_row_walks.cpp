#include "compiler/cpu/prepare/unroll_row_walks.hpp"

#include "compiler/cpu/analysis/shapes.hpp"
#include "compiler/cpu/analysis/use_of_ids.hpp"
#include "compiler/cpu/pipelines.hpp"

#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

constexpr unsigned trips_at_once = 4;
/// In instructions. A longer loop spends little of its time on loads.
constexpr std::size_t max_loop_size = 40;

/// A store or a call would stand between the loads, and keep them apart.
bool repays_unrolling(const Loop &loop, const Shapes &shapes) {
  const BasicBlock &block = *loop.getHeader();
  return loop.getNumBlocks() == 1 && block.size() <= max_loop_size &&
         !shapes.schedule().stop_of(block).diverges &&
         none_of(block, [](const Instruction &step) { return step.mayHaveSideEffects(); }) &&
         any_of(block, [&](const Instruction &step) { return walks_own_row(step, shapes); });
}

bool request_unrolling(Function &body, Variant variant) {
  const Shapes shapes(body, variant);
  bool has_asked = false;
  for (Loop *loop : shapes.schedule().loops().getLoopsInPreorder())
    if (repays_unrolling(*loop, shapes)) {
      addStringMetadataToLoop(loop, "llvm.loop.unroll.count", trips_at_once);
      has_asked = true;
    }
  return has_asked;
}

} // namespace

void unroll_row_walks(Function &body, Variant variant, const Steps &steps) {
  if (!request_unrolling(body, variant))
    return;
  steps.optimise(body, pipeline::unroll_on_request);
  steps.optimise(body, pipeline::structure);
}

} // namespace scythe::cpu
