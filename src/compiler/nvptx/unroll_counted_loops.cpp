#include "compiler/nvptx/unroll_counted_loops.hpp"

#include "compiler/common/loop_analyses.hpp"
#include "compiler/nvptx/target.hpp"

#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// LLVM has already taken four trips at a time.
constexpr unsigned max_factor = 4;
/// Of the unrolled loop. It gives about the factors that nvcc chooses.
constexpr unsigned max_instructions = 160;

constexpr StringLiteral unroll_as_asked =
    "loop-unroll<no-partial;no-peeling;no-runtime;no-upperbound;full-unroll-max=0>,simplifycfg,"
    "instcombine<no-verify-fixpoint>";

unsigned factor_for(const Loop &loop, ScalarEvolution &evolution) {
  const BasicBlock &body = *loop.getHeader();
  const unsigned trips = evolution.getSmallConstantTripCount(&loop);
  if (trips == 0 || loop.getNumBlocks() != 1 || hasUnrollTransformation(&loop) != TM_Unspecified ||
      none_of(body, is_plain_global_load))
    return 1;
  unsigned factor = max_factor;
  while (factor > 1 && (trips % factor != 0 || factor * body.size() > max_instructions))
    factor /= 2;
  return factor;
}

bool ask_for_factors(Function &kernel) {
  LoopAnalyses analyses(kernel);
  bool has_asked = false;
  for (Loop *loop : analyses.loops.getLoopsInPreorder())
    if (const unsigned factor = factor_for(*loop, analyses.evolution); factor > 1) {
      addStringMetadataToLoop(loop, "llvm.loop.unroll.count", factor);
      has_asked = true;
    }
  return has_asked;
}

} // namespace

void unroll_counted_loops(Function &kernel, const Steps &steps) {
  if (ask_for_factors(kernel))
    steps.optimise(kernel, unroll_as_asked);
}

} // namespace scythe::nvptx
