#include "compiler/nvptx/request_unrolling.hpp"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

constexpr unsigned max_trips = 32;
/// A thread has about 1000 bytes of registers in all.
constexpr std::uint64_t max_array_bytes = 256;

bool is_in_small_private_array(const Value *address) {
  const auto *array = dyn_cast<AllocaInst>(getUnderlyingObject(address));
  const std::optional<TypeSize> size =
      array ? array->getAllocationSize(array->getDataLayout()) : std::nullopt;
  return size && *size <= max_array_bytes;
}

void request_in(Function &function, TargetLibraryInfo &library) {
  SmallVector<Instruction *> accesses;
  for (Instruction &instruction : instructions(function))
    if (const Value *address = getLoadStorePointerOperand(&instruction);
        address && is_in_small_private_array(address))
      accesses.push_back(&instruction);
  if (accesses.empty())
    return;

  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  AssumptionCache assumptions(function);
  ScalarEvolution evolution(function, library, assumptions, dominators, loops);
  for (Instruction *access : accesses) {
    const SCEV *address = evolution.getSCEV(getLoadStorePointerOperand(access));
    for (Loop *loop = loops.getLoopFor(access->getParent()); loop; loop = loop->getParentLoop()) {
      const unsigned trips = evolution.getSmallConstantTripCount(loop);
      if (trips != 0 && trips <= max_trips && evolution.hasComputableLoopEvolution(address, loop) &&
          hasUnrollTransformation(loop) == TM_Unspecified)
        addStringMetadataToLoop(loop, "llvm.loop.unroll.enable", 1);
    }
  }
}

} // namespace

void request_unrolling(Module &module) {
  const TargetLibraryInfoImpl implementation(module.getTargetTriple());
  TargetLibraryInfo library(implementation);
  for (Function &function : module)
    request_in(function, library);
}

} // namespace scythe::nvptx
