// A command graph while it is built, by hand or by recording queues.
#pragma once

#include "runtime/command_graph/buffer_history.hpp"
#include "runtime/command_graph/node.hpp"
#include "runtime/graph/queue.hpp"

namespace scythe::runtime {

/// Only its public handles own it, so its queues stop recording when the last of those goes.
class ModifiableGraph : public std::enable_shared_from_this<ModifiableGraph> {
public:
  struct Options {
    bool checks_cycles;
    bool allows_buffers;
  };

  ModifiableGraph(std::shared_ptr<Context> context, Device &device, Options options);

  /// A queue of its own, for the command groups that are added by hand.
  Queue &queue() const { return *queue_; }
  const Options &options() const { return options_; }

  /// Adds a node by hand.
  std::shared_ptr<Node> add(std::shared_ptr<Alternatives> work, const Nodes &after,
                            bool follows_leaves);
  /// Adds the node of a submission to a recording queue.
  std::shared_ptr<Node> record(std::shared_ptr<Alternatives> work, Queue &queue, Sequence sequence);
  void make_edge(const Node &source, const Node &destination);

  void begin_recording(Queue &queue);
  void end_recording(Queue &queue);
  void end_recording();
  /// For an in-order queue. It has no source if there is none.
  Event last_recorded_by(Queue &queue);

  Nodes nodes() const;
  Nodes roots() const;
  Nodes predecessors_of(const Node &node) const;
  Nodes successors_of(const Node &node) const;

  Outline outline() const;
  /// The graph has been finalized, so the host may use its buffers again.
  void admit_host();

private:
  using Indices = std::set<std::size_t>;

  struct Entry {
    std::shared_ptr<Node> node;
    Indices predecessors;
    Indices successors;
  };

  /// What a queue has recorded. It lasts from one recording to the next.
  struct Tail {
    bool is_recording = false;
    /// Every later node of the queue follows it.
    std::optional<std::size_t> gate;
    /// Its nodes that none of its others follows.
    Indices leaves;
  };

  std::size_t index_of(const Node &node) const;
  Indices implied_predecessors(const Alternatives &work) const;
  std::shared_ptr<Node> insert(std::shared_ptr<Alternatives> work, const Indices &predecessors);
  bool reaches(std::size_t from, std::size_t to) const;
  void check_not_recording(const char *action) const;
  Nodes nodes_at(const Indices &indices) const;

  const std::shared_ptr<Queue> queue_;
  const Options options_;

  mutable std::mutex mutex_;
  std::vector<Entry> entries_;
  Indices leaves_;
  BufferHistory buffers_;
  std::map<std::weak_ptr<Queue>, Tail, std::owner_less<>> tails_;
};

/// Throws unless the queue has a graph's context and device. `subject` is like "the queue".
void check_same_place(const Queue &queue, const Context &context, const Device &device,
                      const char *subject);

} // namespace scythe::runtime
