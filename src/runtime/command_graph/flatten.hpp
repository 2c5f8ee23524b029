// Turns a graph and its sub-graphs into one list, in an order in which it could run.
#pragma once

#include "runtime/command_graph/task.hpp"

namespace scythe::runtime {

struct FlatNode {
  /// Never a sub-graph.
  const Task *task;
  /// Earlier nodes of the list.
  std::vector<std::size_t> after;
};

/// The result borrows the outline's tasks. Throws if there is a cycle.
std::vector<FlatNode> flatten(const Outline &outline);

} // namespace scythe::runtime
