#include "compiler/cpu/prepare/copy_return_paths.hpp"

#include "compiler/cpu/analysis/shapes.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace scythe::cpu {
namespace {

struct Edge {
  BasicBlock *from;
  unsigned successor;
};

bool has_effects(const BasicBlock *block) {
  return any_of(*block,
                [](const Instruction &instruction) { return instruction.mayHaveSideEffects(); });
}

/// The edges by which some lanes may leave while others go on to a barrier.
SmallVector<Edge> find_partings(Function &body, Variant variant) {
  const BlockSet before_barriers = blocks_before_barriers(body);
  if (before_barriers.empty())
    return {};
  const Shapes shapes(body, variant);
  const Schedule &schedule = shapes.schedule();
  const auto goes_on = [&](unsigned index) {
    const Stop &stop = schedule.stops()[index];
    return stop.block ? before_barriers.contains(stop.block) : index != schedule.end();
  };

  SmallVector<Edge> edges;
  for (const Stop &stop : schedule.stops()) {
    if (!before_barriers.contains(stop.block) ||
        !((stop.diverges && any_of(stop.targets, goes_on)) ||
          any_of(stop.waiting.set_bits(), goes_on)))
      continue;
    for (auto [index, successor] : enumerate(successors(stop.block)))
      if (!before_barriers.contains(successor) && any_of(depth_first(successor), has_effects))
        edges.push_back({stop.block, static_cast<unsigned>(index)});
  }
  return edges;
}

void copy_path(Edge edge) {
  Instruction *branch = edge.from->getTerminator();
  BasicBlock *start = branch->getSuccessor(edge.successor);
  ValueToValueMapTy copies;
  SmallVector<BasicBlock *> path;
  for (BasicBlock *block : to_vector(depth_first(start))) {
    path.push_back(CloneBasicBlock(block, copies, ".returning", block->getParent()));
    copies[block] = path.back();
  }
  remapInstructionsInBlocks(path, copies);

  start->removePredecessor(edge.from, /*KeepOneInputPHIs=*/true);
  branch->setSuccessor(edge.successor, path.front());
  for (BasicBlock *block : path)
    for (PHINode &phi : block->phis())
      phi.removeIncomingValueIf([&](unsigned index) {
        return !is_contained(predecessors(block), phi.getIncomingBlock(index));
      });
}

} // namespace

bool copy_return_paths(Function &body, Variant variant) {
  const SmallVector<Edge> edges = find_partings(body, variant);
  for_each(edges, copy_path);
  if (!edges.empty())
    EliminateUnreachableBlocks(body, nullptr, /*KeepOneInputPHIs=*/true);
  return !edges.empty();
}

} // namespace scythe::cpu
