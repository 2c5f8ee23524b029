// How a finalized graph is submitted: as few commands as its host tasks allow.
#pragma once

#include "runtime/command_graph/task.hpp"

namespace scythe::runtime {

/// It never changes, and must outlive its runs.
class Plan {
public:
  Plan(std::shared_ptr<const Outline> outline, Device &device);

  const std::shared_ptr<const Outline> &outline() const { return outline_; }

  /// If the graph has buffers, the caller holds `Storage::lock_all`.
  Event submit(Lane &lane, Events dependencies, Sequence sequence) const;

private:
  /// One command: a batch of the device's nodes, or one node that involves the host.
  struct Stage {
    Operation operation;
    Command::HostWork host_work;
    std::vector<BufferUse> buffers;
    /// Earlier stages.
    std::vector<std::size_t> after;

    Event submit(Lane &lane, Events dependencies, Sequence sequence) const;
  };

  std::shared_ptr<const Outline> outline_;
  std::vector<Stage> stages_;
};

} // namespace scythe::runtime
