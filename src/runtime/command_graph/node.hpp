// The nodes of a modifiable command graph.
#pragma once

#include "runtime/command_graph/task.hpp"
#include "runtime/errors.hpp"

namespace scythe::runtime {

/// What a node may do. Only a `dynamic_command_group` has several tasks.
class Alternatives {
public:
  Task &active() { return tasks[active_index]; }

  std::weak_ptr<ModifiableGraph> graph;
  std::vector<Task> tasks;
  std::size_t active_index = 0;
  /// What its command groups depend on.
  Events dependencies;
};

/// It is also the event of the command that was recorded, which can only be depended on.
class Node final : public EventSource {
public:
  Node(std::shared_ptr<Alternatives> work, std::shared_ptr<Lane> lane, std::size_t index)
      : work_(std::move(work)), lane_(std::move(lane)), index_(index) {}

  /// It has expired if only the node is left.
  const std::weak_ptr<ModifiableGraph> &graph() const { return work_->graph; }
  /// Counts the graph's nodes in the order in which they were added.
  std::size_t index() const { return index_; }
  Task &task() const { return work_->active(); }

  bool is_complete(Ticket) override { refuse("asked for its status"); }
  void wait(Ticket) override { refuse("waited for"); }
  Lane *lane() override { return lane_.get(); }
  Node *as_node() override { return this; }

private:
  [[noreturn]] static void refuse(const char *use) {
    fail(errc::invalid, "the event of a command that was recorded to a graph cannot be ", use,
         "; use the event of a submission of the finalized graph");
  }

  std::shared_ptr<Alternatives> work_;
  std::shared_ptr<Lane> lane_;
  std::size_t index_;
};

using Nodes = std::vector<std::shared_ptr<Node>>;

/// Whether two references, alive or not, are to one object.
template <typename Left, typename Right> bool is_same_owner(const Left &lhs, const Right &rhs) {
  return !lhs.owner_before(rhs) && !rhs.owner_before(lhs);
}

} // namespace scythe::runtime
