#include "runtime/command_graph/modifiable_graph.hpp"

namespace scythe::runtime {

void check_same_place(const Queue &queue, const Context &context, const Device &device,
                      const char *subject) {
  if (&queue.device() != &device)
    fail(errc::invalid, "the graph is for ", device.info().name, ", and ", subject,
         " is for another device: ", queue.device().info().name);
  if (queue.context().get() != &context)
    fail(errc::invalid, "the graph and ", subject, " have different contexts");
}

ModifiableGraph::ModifiableGraph(std::shared_ptr<Context> context, Device &device, Options options)
    : queue_(std::make_shared<Queue>(std::move(context), device, nullptr, sycl::property_list())),
      options_(options) {}

std::size_t ModifiableGraph::index_of(const Node &node) const {
  if (!is_same_owner(node.graph(), weak_from_this()))
    fail(errc::invalid, "an edge cannot join the nodes of two graphs");
  return node.index();
}

ModifiableGraph::Indices ModifiableGraph::implied_predecessors(const Alternatives &work) const {
  Indices predecessors;
  for (const Event &event : work.dependencies) {
    const Node *node = event.source->as_node();
    if (node == nullptr)
      fail(errc::invalid, "a node cannot depend on an event from outside its graph; pass the event "
                          "to ext_oneapi_graph instead");
    predecessors.insert(index_of(*node));
  }

  const auto with_buffers_of = [&](const Task &task) {
    Indices all = predecessors;
    for (const BufferUse &buffer : task.buffers)
      buffers_.find_conflicts(buffer, all);
    return all;
  };
  Indices common = with_buffers_of(work.tasks.front());
  for (const Task &task : std::span(work.tasks).subspan(1))
    if (with_buffers_of(task) != common)
      fail(errc::invalid, "the buffers of a dynamic_command_group must give each of its groups the "
                          "same edges");
  return common;
}

std::shared_ptr<Node> ModifiableGraph::insert(std::shared_ptr<Alternatives> work,
                                              const Indices &predecessors) {
  const std::size_t index = entries_.size();
  for (const Task &task : work->tasks)
    for (const BufferUse &buffer : task.buffers)
      buffers_.add(buffer, index);
  for (const std::size_t predecessor : predecessors) {
    entries_[predecessor].successors.insert(index);
    leaves_.erase(predecessor);
  }
  leaves_.insert(index);
  auto node = std::make_shared<Node>(std::move(work), queue_->lane().shared_from_this(), index);
  entries_.push_back({node, predecessors, {}});
  return node;
}

std::shared_ptr<Node> ModifiableGraph::add(std::shared_ptr<Alternatives> work, const Nodes &after,
                                           bool follows_leaves) {
  const std::lock_guard lock(mutex_);
  check_not_recording("add a node");
  if (!is_same_owner(work->graph, weak_from_this()))
    fail(errc::invalid, "the dynamic_command_group was made for another graph");
  if (work->active().type == node_type::ext_oneapi_barrier)
    fail(errc::invalid, "a barrier belongs to a queue; add an empty node instead");

  Indices predecessors = implied_predecessors(*work);
  for (const auto &node : after)
    predecessors.insert(index_of(*node));
  if (follows_leaves)
    predecessors.insert(leaves_.begin(), leaves_.end());
  return insert(std::move(work), predecessors);
}

std::shared_ptr<Node> ModifiableGraph::record(std::shared_ptr<Alternatives> work, Queue &queue,
                                              Sequence sequence) {
  const std::lock_guard lock(mutex_);
  Tail &tail = tails_[queue.weak_from_this()];
  Indices predecessors = implied_predecessors(*work);
  if (sequence == Sequence::barrier)
    predecessors.insert(tail.leaves.begin(), tail.leaves.end());
  else if (tail.gate)
    predecessors.insert(*tail.gate);

  // Each node would otherwise own a chain of all the earlier ones.
  work->dependencies.clear();
  std::shared_ptr<Node> node = insert(std::move(work), predecessors);
  for (const std::size_t predecessor : predecessors)
    tail.leaves.erase(predecessor);
  tail.leaves.insert(node->index());
  if (sequence != Sequence::independent)
    tail.gate = node->index();
  return node;
}

bool ModifiableGraph::reaches(std::size_t from, std::size_t to) const {
  Indices seen{from};
  for (std::vector<std::size_t> pending{from}; !pending.empty() && !seen.contains(to);) {
    const Entry &entry = entries_[pending.back()];
    pending.pop_back();
    for (const std::size_t next : entry.successors)
      if (seen.insert(next).second)
        pending.push_back(next);
  }
  return seen.contains(to);
}

void ModifiableGraph::make_edge(const Node &source, const Node &destination) {
  const std::lock_guard lock(mutex_);
  check_not_recording("make an edge");
  const std::size_t from = index_of(source);
  const std::size_t to = index_of(destination);
  if (from == to || (options_.checks_cycles && reaches(to, from)))
    fail(errc::invalid, "an edge from node ", from, " to node ", to, " would make a cycle");
  entries_[from].successors.insert(to);
  entries_[to].predecessors.insert(from);
  leaves_.erase(from);
}

void ModifiableGraph::check_not_recording(const char *action) const {
  for (const auto &[queue, tail] : tails_)
    if (tail.is_recording && !queue.expired())
      fail(errc::invalid, "cannot ", action,
           " while a queue is recording to the graph; call end_recording first");
}

void ModifiableGraph::begin_recording(Queue &queue) {
  check_same_place(queue, *queue_->context(), queue_->device(), "the queue");
  const std::lock_guard lock(mutex_);
  if (!queue.begin_recording(weak_from_this()))
    fail(errc::invalid, "the queue is already recording; call end_recording first");
  tails_[queue.weak_from_this()].is_recording = true;
}

void ModifiableGraph::end_recording(Queue &queue) {
  const std::shared_ptr<ModifiableGraph> current = queue.recorder();
  if (!current)
    return;
  if (current.get() != this)
    fail(errc::invalid, "the queue is recording to another graph");
  const std::lock_guard lock(mutex_);
  queue.end_recording();
  tails_[queue.weak_from_this()].is_recording = false;
}

void ModifiableGraph::end_recording() {
  const std::lock_guard lock(mutex_);
  for (auto &[reference, tail] : tails_)
    if (const std::shared_ptr<Queue> queue = reference.lock();
        std::exchange(tail.is_recording, false) && queue)
      queue->end_recording();
}

Event ModifiableGraph::last_recorded_by(Queue &queue) {
  const std::lock_guard lock(mutex_);
  const std::optional<std::size_t> last = tails_[queue.weak_from_this()].gate;
  return last ? Event{entries_[*last].node} : Event();
}

Nodes ModifiableGraph::nodes_at(const Indices &indices) const {
  Nodes found;
  for (const std::size_t index : indices)
    found.push_back(entries_[index].node);
  return found;
}

Nodes ModifiableGraph::nodes() const {
  const std::lock_guard lock(mutex_);
  Nodes found;
  for (const Entry &entry : entries_)
    found.push_back(entry.node);
  return found;
}

Nodes ModifiableGraph::roots() const {
  Nodes found = nodes();
  const std::lock_guard lock(mutex_);
  std::erase_if(found,
                [this](const auto &node) { return !entries_[node->index()].predecessors.empty(); });
  return found;
}

Nodes ModifiableGraph::predecessors_of(const Node &node) const {
  const std::lock_guard lock(mutex_);
  return nodes_at(entries_[node.index()].predecessors);
}

Nodes ModifiableGraph::successors_of(const Node &node) const {
  const std::lock_guard lock(mutex_);
  return nodes_at(entries_[node.index()].successors);
}

Outline ModifiableGraph::outline() const {
  const std::lock_guard lock(mutex_);
  Outline vertices;
  vertices.reserve(entries_.size());
  for (const Entry &entry : entries_)
    vertices.push_back({entry.node->task().snapshot(queue_->device()),
                        {entry.predecessors.begin(), entry.predecessors.end()}});
  return vertices;
}

void ModifiableGraph::admit_host() {
  const std::lock_guard lock(mutex_);
  buffers_.admit_host();
}

} // namespace scythe::runtime
