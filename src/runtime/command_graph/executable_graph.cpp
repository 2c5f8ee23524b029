#include "runtime/command_graph/executable_graph.hpp"

#include "runtime/kernels/registry.hpp"

namespace scythe::runtime {
namespace {

bool uses_buffers(const Outline &outline) {
  return std::ranges::any_of(outline,
                             [](const Vertex &vertex) { return !vertex.task.buffers.empty(); });
}

void check_same_topology(const Outline &old, const Outline &fresh) {
  if (old.size() != fresh.size())
    fail(errc::invalid, "cannot update a graph of ", old.size(), " nodes from one of ",
         fresh.size());
  for (std::size_t index = 0; index < old.size(); ++index) {
    const auto refuse = [&](const auto &...reason) {
      fail(errc::invalid, "cannot update the graph, because node ", index, " now ", reason...);
    };
    if (old[index].after != fresh[index].after)
      refuse("follows other nodes");
    const Task &before = old[index].task;
    const Task &now = fresh[index].task;
    if (before.type != now.type)
      refuse("has another type");
    if (before.subgraph)
      check_same_topology(*before.subgraph, *now.subgraph);
    if (before.type != node_type::kernel)
      continue;
    const abi::Kernel &kernel = std::get<KernelLaunch>(now.action).kernel;
    if (kernel.key != std::get<KernelLaunch>(before.action).kernel.key)
      refuse("has another kernel, '", name_in(kernel.signature), "'");
  }
}

void release_after(Event last_run, std::shared_ptr<const Plan> plan) {
  run_after({std::move(last_run)}, [plan = std::move(plan)] {});
}

} // namespace

ExecutableGraph::ExecutableGraph(ModifiableGraph &source, Options options)
    : context_(source.queue().context()), device_(source.queue().device()), options_(options),
      origin_(source.weak_from_this()),
      plan_(std::make_shared<Plan>(std::make_shared<Outline>(source.outline()), device_)) {
  may_use_buffers_ = source.options().allows_buffers || uses_buffers(*plan_->outline());
  source.admit_host();
}

ExecutableGraph::~ExecutableGraph() {
  print_errors_of("while destroying a graph",
                  [this] { release_after(std::move(last_run_), std::move(plan_)); });
}

void ExecutableGraph::check_queue(const Queue &queue) const {
  check_same_place(queue, *context_, device_, "what it was given to");
}

Event ExecutableGraph::submit(Lane &lane, Events dependencies, Sequence sequence) {
  const std::lock_guard lock(mutex_);
  if (last_run_.source && last_run_.source.get() != &lane)
    dependencies.push_back(last_run_);
  last_run_ = plan_->submit(lane, std::move(dependencies), sequence);
  if (lane.is_profiled() && !options_.is_profiled)
    last_run_.source->as_command()->withhold_times();
  return last_run_;
}

std::shared_ptr<const Plan> ExecutableGraph::plan() const {
  const std::lock_guard lock(mutex_);
  return plan_;
}

Task ExecutableGraph::as_subgraph() const {
  Task task;
  task.type = node_type::subgraph;
  task.subgraph = plan()->outline();
  for (const Vertex &vertex : *task.subgraph)
    std::ranges::copy(vertex.task.buffers, std::back_inserter(task.buffers));
  return task;
}

void ExecutableGraph::check_updatable() const {
  if (!options_.is_updatable)
    fail(errc::invalid, "the graph cannot be updated; pass property::graph::updatable to finalize");
}

void ExecutableGraph::update(ModifiableGraph &source) {
  check_updatable();
  check_queue(source.queue());
  Outline outline = source.outline();
  check_same_topology(*plan()->outline(), outline);
  replace_plan(std::move(outline));
  source.admit_host();
}

void ExecutableGraph::update(const Nodes &changed) {
  check_updatable();
  Outline outline = *plan()->outline();
  for (const auto &node : changed) {
    if (!is_same_owner(node->graph(), origin_) || node->index() >= outline.size())
      fail(errc::invalid, "cannot update a node that was not in the graph when it was finalized");
    outline[node->index()].task = node->task().snapshot(device_);
  }
  replace_plan(std::move(outline));
}

void ExecutableGraph::replace_plan(Outline outline) {
  if (!may_use_buffers_ && uses_buffers(outline))
    fail(errc::invalid, "an update cannot bring buffers to a graph that was made without "
                        "property::graph::assume_buffer_outlives_graph");
  std::shared_ptr<const Plan> plan =
      std::make_shared<Plan>(std::make_shared<Outline>(std::move(outline)), device_);
  std::unique_lock lock(mutex_);
  plan_.swap(plan);
  Event last_run = last_run_;
  lock.unlock();
  release_after(std::move(last_run), std::move(plan));
}

} // namespace scythe::runtime
