#include "compiler/nvptx/request_unrolling.hpp"

#include "compiler/common/loop_analyses.hpp"
#include "compiler/nvptx/loop_facts.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

constexpr unsigned max_trips = 32;
/// Each copy of a loop that may end early keeps its test, and may never run.
constexpr unsigned max_uncertain_trips = 16;
constexpr unsigned max_uncertain_instructions = 1000;
/// A thread has about 1000 bytes of registers in all.
constexpr std::uint64_t max_array_bytes = 256;

bool is_in_small_private_array(const Value *address) {
  const auto *array = dyn_cast<AllocaInst>(getUnderlyingObject(address));
  const std::optional<TypeSize> size =
      array ? array->getAllocationSize(array->getDataLayout()) : std::nullopt;
  return size && *size <= max_array_bytes;
}

bool steps_through_small_array(const Loop &loop, ScalarEvolution &evolution) {
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block)
      if (Value *address = getLoadStorePointerOperand(&instruction);
          address && is_in_small_private_array(address) &&
          evolution.hasComputableLoopEvolution(evolution.getSCEV(address), &loop))
        return true;
  return false;
}

bool request_if_bounded(Loop &loop, ScalarEvolution &evolution) {
  const unsigned most_trips = evolution.getSmallConstantMaxTripCount(&loop);
  if (most_trips < 2 || most_trips > max_uncertain_trips ||
      most_trips * size_of(loop) > max_uncertain_instructions || !loop.isInnermost() ||
      hasUnrollTransformation(&loop) != TM_Unspecified ||
      !steps_through_small_array(loop, evolution))
    return false;
  addStringMetadataToLoop(&loop, "llvm.loop.unroll.count", most_trips);
  return true;
}

void request_in(Function &function) {
  LoopAnalyses analyses(function);
  ScalarEvolution &evolution = analyses.evolution;
  const auto is_open_ended = [&](const Loop *loop) {
    return evolution.getSmallConstantTripCount(loop) == 0;
  };
  for (Loop *loop : analyses.loops.getLoopsInPreorder()) {
    if (hasUnrollTransformation(loop) != TM_Unspecified)
      continue;
    if (is_open_ended(loop)) {
      if (any_of(loop->getSubLoops(), is_open_ended))
        addStringMetadataToLoop(loop, "llvm.loop.unroll.runtime.disable", 1);
      request_if_bounded(*loop, evolution);
    } else if (evolution.getSmallConstantTripCount(loop) <= max_trips &&
               steps_through_small_array(*loop, evolution)) {
      addStringMetadataToLoop(loop, "llvm.loop.unroll.enable", 1);
    }
  }
}

} // namespace

void request_unrolling(Module &module) {
  for (Function &function : module)
    if (!function.isDeclaration())
      request_in(function);
}

bool request_bounded_unrolling(Function &function) {
  LoopAnalyses analyses(function);
  bool has_asked = false;
  for (Loop *loop : analyses.loops.getLoopsInPreorder())
    has_asked |= request_if_bounded(*loop, analyses.evolution);
  return has_asked;
}

} // namespace scythe::nvptx
