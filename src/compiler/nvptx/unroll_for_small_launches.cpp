#include "compiler/nvptx/unroll_for_small_launches.hpp"

#include "compiler/common/loop_analyses.hpp"
#include "compiler/nvptx/loop_facts.hpp"
#include "compiler/nvptx/target.hpp"

#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// LLVM has already taken four trips of a short loop at a time.
constexpr unsigned max_factor = 4;
/// Of one unrolled loop.
constexpr unsigned max_instructions = 600;
/// After unrolling. A second text adds to the time to compile and to the size of the program.
constexpr unsigned max_kernel_instructions = 3000;

/// Whether a later trip's loads could be issued before this one's have arrived.
bool can_load_ahead(const Loop &loop) {
  if (loop.getNumBlocks() != 1 || has_convergent_call(loop))
    return false;
  const BasicBlock &body = *loop.getHeader();
  const bool writes = any_of(body, std::mem_fn(&Instruction::mayWriteToMemory));
  return any_of(body, [&](const Instruction &instruction) {
    return is_plain_global_load(instruction) &&
           (!writes || instruction.hasMetadata(LLVMContext::MD_invariant_load));
  });
}

unsigned factor_for(const Loop &loop, ScalarEvolution &evolution) {
  if (hasUnrollTransformation(&loop) != TM_Unspecified || !can_load_ahead(loop) ||
      !evolution.hasLoopInvariantBackedgeTakenCount(&loop) || divides_to_count(loop, evolution))
    return 1;
  const unsigned most_trips = evolution.getSmallConstantMaxTripCount(&loop);
  unsigned factor = max_factor;
  while (factor > 1 &&
         (factor * size_of(loop) > max_instructions || (most_trips != 0 && most_trips < factor)))
    factor /= 2;
  return factor;
}

} // namespace

bool gains_from_unrolling_further(Function &kernel) {
  LoopAnalyses analyses(kernel);
  std::size_t growth = 0;
  for (const Loop *loop : analyses.loops.getLoopsInPreorder())
    if (const unsigned factor = factor_for(*loop, analyses.evolution); factor > 1)
      growth += factor * size_of(*loop);
  return growth > 0 && kernel.getInstructionCount() + growth <= max_kernel_instructions;
}

void unroll_for_small_launches(Function &kernel) {
  LoopAnalyses analyses(kernel);
  auto &[known_functions, library, assumptions, dominators, loops, evolution] = analyses;
  const TargetTransformInfo costs(kernel.getDataLayout());
  OptimizationRemarkEmitter remarks(&kernel);
  for (Loop *loop : loops.getLoopsInPreorder()) {
    UnrollLoopOptions options{};
    options.Count = factor_for(*loop, evolution);
    if (options.Count == 1)
      continue;
    options.Runtime = evolution.getSmallConstantTripMultiple(loop) % options.Count != 0;
    options.AllowExpensiveTripCount = true;
    // LLVM's pass would unroll the last trips too, which makes the text longer.
    options.UnrollRemainder = false;
    analyses.canonicalise(*loop);
    UnrollLoop(loop, options, &loops, &evolution, &dominators, &assumptions, &costs, &remarks,
               true);
  }
}

} // namespace scythe::nvptx
