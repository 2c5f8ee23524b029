// A command graph that has been finalized.
#pragma once

#include "runtime/command_graph/modifiable_graph.hpp"
#include "runtime/command_graph/plan.hpp"

namespace scythe::runtime {

class ExecutableGraph {
public:
  struct Options {
    bool is_updatable;
    bool is_profiled;
  };

  ExecutableGraph(ModifiableGraph &source, Options options);
  /// Does not wait: what its runs need is released after them.
  ~ExecutableGraph();

  /// Throws unless the queue could run it.
  void check_queue(const Queue &queue) const;
  bool may_use_buffers() const { return may_use_buffers_; }

  /// Runs of one graph never overlap. If it may use buffers, the caller holds `Storage::lock_all`.
  Event submit(Lane &lane, Events dependencies, Sequence sequence);

  /// The task that runs it, as it is now, within another graph.
  Task as_subgraph() const;

  void update(ModifiableGraph &source);
  void update(const Nodes &changed);

private:
  std::shared_ptr<const Plan> plan() const;
  void check_updatable() const;
  void replace_plan(Outline outline);

  const std::shared_ptr<Context> context_;
  Device &device_;
  const Options options_;
  const std::weak_ptr<ModifiableGraph> origin_;
  bool may_use_buffers_;

  mutable std::mutex mutex_;
  std::shared_ptr<const Plan> plan_;
  Event last_run_;
};

} // namespace scythe::runtime
