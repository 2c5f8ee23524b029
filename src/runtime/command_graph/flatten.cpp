#include "runtime/command_graph/flatten.hpp"

#include "runtime/errors.hpp"
#include "runtime/immortal.hpp"

#include <queue>

namespace scythe::runtime {
namespace {

using Indices = std::vector<std::size_t>;

/// Keeps the order in which nodes were added as far as the edges allow: a device that runs them
/// one by one then finds in its cache what the program meant it to.
Indices sort_topologically(const Outline &outline) {
  std::vector<Indices> successors(outline.size());
  Indices waiting_for(outline.size());
  std::priority_queue<std::size_t, Indices, std::greater<>> ready;
  for (std::size_t index = 0; index < outline.size(); ++index) {
    for (const std::size_t predecessor : outline[index].after)
      successors[predecessor].push_back(index);
    waiting_for[index] = outline[index].after.size();
    if (waiting_for[index] == 0)
      ready.push(index);
  }

  Indices order;
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    for (const std::size_t successor : successors[order.back()])
      if (--waiting_for[successor] == 0)
        ready.push(successor);
  }
  if (order.size() != outline.size())
    fail(errc::invalid, "the graph has a cycle; leave out no_cycle_check to find its last edge");
  return order;
}

/// Appends the outline so that it follows `start`, and returns the nodes that end it.
Indices append(const Outline &outline, const Indices &start, std::vector<FlatNode> &flat) {
  Indices place_of(outline.size());
  std::vector<bool> is_followed(outline.size());
  for (const std::size_t index : sort_topologically(outline)) {
    const auto &[task, predecessors] = outline[index];
    Indices after = predecessors.empty() ? start : Indices();
    for (const std::size_t predecessor : predecessors) {
      after.push_back(place_of[predecessor]);
      is_followed[predecessor] = true;
    }
    // An empty node stands for the end of a sub-graph.
    if (task.subgraph)
      after = append(*task.subgraph, after, flat);
    place_of[index] = flat.size();
    flat.push_back({task.subgraph ? &immortal<Task>() : &task, std::move(after)});
  }

  Indices ends = outline.empty() ? start : Indices();
  for (std::size_t index = 0; index < outline.size(); ++index)
    if (!is_followed[index])
      ends.push_back(place_of[index]);
  return ends;
}

} // namespace

std::vector<FlatNode> flatten(const Outline &outline) {
  std::vector<FlatNode> flat;
  append(outline, {}, flat);
  return flat;
}

} // namespace scythe::runtime
