// The part of a command group that makes it a node, rather than a command.

#include "runtime/command_graph/executable_graph.hpp"
#include "runtime/graph/command_group.hpp"

namespace scythe::runtime {

void CommandGroup::join_recording(const Node &dependency) {
  if (graph_)
    return;
  std::shared_ptr<ModifiableGraph> graph = dependency.graph().lock();
  if (!graph)
    fail(errc::invalid, "a command depends on an event that was recorded to a graph that has gone");
  if (reduces_)
    fail(errc::invalid, "a dependency on a recorded event must come before the group's reduction");
  graph->begin_recording(queue_);
  graph_ = std::move(graph);
}

Scratch &CommandGroup::scratch() {
  if (!graph_)
    return queue_.scratch();
  if (!own_scratch_)
    own_scratch_ = std::make_shared<OwnScratch>(graph_->queue().lane().shared_from_this());
  return own_scratch_->scratch;
}

bool CommandGroup::bind_local_memory(const std::shared_ptr<Parameter> &memory,
                                     const void *slot) noexcept {
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(slot) -
                             reinterpret_cast<std::uintptr_t>(operation_.payload.data());
  if (!launches_kernel() || offset >= operation_.payload.size())
    return false;
  bindings_.push_back({memory, offset});
  return true;
}

void CommandGroup::set_graph(std::shared_ptr<ExecutableGraph> graph) {
  claim_command();
  graph->check_queue(queue_);
  executable_ = std::move(graph);
}

void CommandGroup::check_recordable() const {
  if (!epilogues_.empty())
    fail(errc::invalid, "a node of a graph cannot use a sycl::stream; use experimental::printf");
  if (operation_.is_timed)
    fail(errc::invalid, "a profiling tag cannot be recorded to a graph");
  for (const auto &access : accesses_) {
    if (!graph_->options().allows_buffers)
      fail(errc::invalid, "a node can use a buffer only if its graph was made with "
                          "property::graph::assume_buffer_outlives_graph");
    if (access->causes_write_back())
      fail(errc::invalid, "a node cannot write to a buffer that writes back to the host; call "
                          "set_write_back(false) on it");
  }
}

std::shared_ptr<Alternatives> CommandGroup::take_work() {
  finish();
  check_recordable();

  Task task = executable_ ? executable_->as_subgraph() : Task();
  if (!executable_)
    task.type = type_;
  task.action = std::move(operation_.action);
  task.payload.assign(operation_.payload.begin(), operation_.payload.end());
  task.host_work = std::move(host_work_);
  for (const auto &access : accesses_)
    task.buffers.push_back({access->shared_storage(), access->use(), place_of(*access)});
  task.bindings = std::move(bindings_);
  task.kept = std::move(kept_);
  task.reduces = reduces_;
  // No queue that runs the node knows of the commands that prepare its scratch.
  if (own_scratch_)
    own_scratch_->lane->wait_for_all();
  task.scratch = std::move(own_scratch_);

  if (own_dependency_ != 0)
    dependencies_.push_back({queue_.lane().shared_from_this(), own_dependency_});
  auto work = std::make_shared<Alternatives>();
  work->graph = graph_;
  work->tasks.push_back(std::move(task));
  work->dependencies = std::move(dependencies_);
  return work;
}

Event CommandGroup::record() { return {graph_->record(take_work(), queue_, sequence_)}; }

} // namespace scythe::runtime
