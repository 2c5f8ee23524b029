#include "compiler/nvptx/unswitch_loops.hpp"

#include "compiler/nvptx/loop_facts.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace scythe::nvptx {
namespace {

/// Fewer cost next to nothing.
constexpr unsigned min_uses = 4;
constexpr unsigned max_copies_of_loop = 3;
constexpr std::size_t max_loop_instructions = 256;
/// Bounds the time that the driver takes to compile a kernel of many loops.
constexpr std::size_t max_added_instructions = 1500;
constexpr unsigned max_depth = 4;

/// Whether `value` comes from constants and the closure alone.
bool is_captured(const Value *value, const Function &kernel, unsigned depth = 0) {
  if (isa<Constant>(value))
    return true;
  if (const auto *load = dyn_cast<LoadInst>(value))
    return load->getPointerOperand()->stripInBoundsConstantOffsets() == kernel.getArg(0);
  return depth < max_depth && isa<CmpInst, BinaryOperator, CastInst, FreezeInst>(value) &&
         all_of(
             cast<Instruction>(value)->operand_values(),
             [&](const Value *operand) { return is_captured(operand, kernel, depth + 1); });
}

/// The tests of captured values that are made before `loop`, and how often it uses each.
MapVector<Value *, unsigned> tests_in(const Loop &loop) {
  MapVector<Value *, unsigned> uses;
  for (BasicBlock *block : loop.blocks())
    // What a phi takes need not be there on every way in.
    for (Instruction &instruction : make_range(block->getFirstNonPHIIt(), block->end()))
      for (Value *operand : instruction.operand_values())
        if (isa<Instruction>(operand) && operand->getType()->isIntegerTy(1) &&
            loop.isLoopInvariant(operand) && is_captured(operand, *block->getParent()))
          ++uses[operand];
  return uses;
}

/// Null if no test is worth a copy of the loop.
Value *busiest_test_in(const Loop &loop) {
  const MapVector<Value *, unsigned> uses = tests_in(loop);
  const auto busiest = max_element(uses, less_second());
  return busiest != uses.end() && busiest->second >= min_uses ? busiest->first : nullptr;
}

/// Also settles the tests that follow from this one, as `mode == 1` does from `mode == 0`.
void assume(const Loop &loop, const Value &test, bool outcome) {
  const DataLayout &layout = loop.getHeader()->getDataLayout();
  for (const auto &[other, uses] : tests_in(loop))
    if (const std::optional<bool> known = isImpliedCondition(&test, other, layout, outcome))
      other->replaceUsesWithIf(ConstantInt::getBool(other->getType(), *known), [&](Use &use) {
        return loop.contains(cast<Instruction>(use.getUser()));
      });
}

/// Leaves `loop` to the launches in which `test` fails, and gives the others a copy.
void unswitch(Loop &loop, Value &test, DominatorTree &dominators, LoopInfo &loops) {
  simplifyLoop(&loop, &dominators, &loops, nullptr, nullptr, nullptr, false);
  formLCSSA(loop, dominators, &loops, nullptr);
  BasicBlock *fork = loop.getLoopPreheader();
  BasicBlock *start = SplitBlock(fork, fork->getTerminator(), &dominators, &loops);
  ValueToValueMapTy copies;
  SmallVector<BasicBlock *> blocks;
  const Loop *copy =
      cloneLoopWithPreheader(start, fork, &loop, copies, "", &loops, &dominators, blocks);
  remapInstructionsInBlocks(blocks, copies);

  SmallVector<Loop::Edge> exits;
  loop.getExitEdges(exits);
  for (const auto &[from, to] : exits)
    for (PHINode &result : to->phis()) {
      Value *value = result.getIncomingValueForBlock(from);
      Value *copied = copies.lookup(value);
      result.addIncoming(copied ? copied : value, cast<BasicBlock>(copies[from]));
    }

  fork->getTerminator()->eraseFromParent();
  IRBuilder<> builder(fork);
  // The loop might not have used the test at all, and a branch may not depend on poison.
  builder.CreateCondBr(builder.CreateFreeze(&test), cast<BasicBlock>(copies[start]), start);
  dominators.recalculate(*fork->getParent());
  assume(*copy, test, true);
  assume(loop, test, false);
}

} // namespace

bool unswitch_loops(Function &kernel) {
  DominatorTree dominators(kernel);
  LoopInfo loops(dominators);
  std::size_t added = 0;
  for (Loop *loop : loops.getLoopsInPreorder()) {
    const std::size_t size = size_of(*loop);
    if (!loop->isInnermost() || size > max_loop_instructions || !loop->isSafeToClone())
      continue;
    for (unsigned copies = 0; copies < max_copies_of_loop; ++copies) {
      Value *test = busiest_test_in(*loop);
      if (!test || added + size > max_added_instructions)
        break;
      unswitch(*loop, *test, dominators, loops);
      added += size;
    }
  }
  return added != 0;
}

} // namespace scythe::nvptx
