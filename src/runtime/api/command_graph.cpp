#include "runtime/api/handles.hpp"
#include "runtime/command_graph/dot.hpp"
#include "runtime/command_graph/executable_graph.hpp"
#include "runtime/graph/command_group.hpp"

#include <sycl/ext/oneapi/experimental/graph.hpp>

#include <cstring>
#include <fstream>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL

using ext::oneapi::experimental::command_graph;
using ext::oneapi::experimental::dynamic_command_group;
using ext::oneapi::experimental::graph_state;
using ext::oneapi::experimental::node;
using ext::oneapi::experimental::queue_state;

namespace {

namespace graph_property = ext::oneapi::experimental::property::graph;
namespace node_property = ext::oneapi::experimental::property::node;

void check_graph_properties(const property_list &properties) {
  if (!properties.has_only<graph_property::no_cycle_check, graph_property::updatable,
                           graph_property::assume_buffer_outlives_graph,
                           graph_property::enable_profiling>())
    fail(errc::invalid, "a graph takes only the properties of property::graph");
}

std::shared_ptr<ModifiableGraph> make_graph(const std::shared_ptr<Context> &owner, Device &target,
                                            const property_list &properties) {
  check_graph_properties(properties);
  if (!owner->contains(target))
    fail(errc::invalid, "a graph's device must be in its context, and ", target.info().name,
         " is not");
  const ModifiableGraph::Options options{
      .checks_cycles = !properties.has_property<graph_property::no_cycle_check>(),
      .allows_buffers = properties.has_property<graph_property::assume_buffer_outlives_graph>()};
  return std::make_shared<ModifiableGraph>(owner, target, options);
}

Nodes unwrap(const std::vector<node> &handles) {
  Nodes nodes;
  for (const node &handle : handles)
    nodes.push_back(Handles::impl(handle));
  return nodes;
}

template <typename Describe>
std::shared_ptr<Alternatives> work_of(const std::shared_ptr<ModifiableGraph> &graph,
                                      const Describe &describe) {
  CommandGroup group(graph->queue(), graph);
  auto commands = Handles::wrap<handler>(&group);
  describe(commands);
  return group.take_work();
}

node add_work(ModifiableGraph &graph, std::shared_ptr<Alternatives> work,
              const property_list &properties) {
  using node_property::depends_on, node_property::depends_on_all_leaves;
  if (!properties.has_only<depends_on, depends_on_all_leaves>())
    fail(errc::invalid, "a node takes only the properties of property::node");
  const Nodes after = properties.has_property<depends_on>()
                          ? unwrap(properties.get_property<depends_on>().get_dependencies())
                          : Nodes();
  return Handles::wrap<node>(
      graph.add(std::move(work), after, properties.has_property<depends_on_all_leaves>()));
}

std::shared_ptr<Alternatives> join(const std::shared_ptr<ModifiableGraph> &graph,
                                   const std::vector<std::function<void(handler &)>> &groups) {
  if (groups.empty())
    fail(errc::invalid, "a dynamic_command_group needs at least one command group");
  std::shared_ptr<Alternatives> all;
  for (const auto &describe : groups) {
    std::shared_ptr<Alternatives> work = work_of(graph, describe);
    const node_type type = work->active().type;
    if ((type != node_type::kernel && type != node_type::host_task) ||
        (all && type != all->active().type))
      fail(errc::invalid, "a dynamic_command_group holds only kernels, or only host tasks");
    if (all && !std::ranges::is_permutation(all->dependencies, work->dependencies, {},
                                            &Event::source, &Event::source))
      fail(errc::invalid, "the groups of a dynamic_command_group must depend on the same events");
    if (all)
      all->tasks.push_back(std::move(work->active()));
    else
      all = std::move(work);
  }
  return all;
}

} // namespace

// Nodes

node_type node::get_type() const { return impl_->task().type; }

std::vector<node> node::get_predecessors() const {
  const auto graph = impl_->graph().lock();
  return Handles::wrap_all<node>(graph ? graph->predecessors_of(*impl_) : Nodes());
}

std::vector<node> node::get_successors() const {
  const auto graph = impl_->graph().lock();
  return Handles::wrap_all<node>(graph ? graph->successors_of(*impl_) : Nodes());
}

node node::get_node_from_event(event recorded) { // NOLINT(performance-unnecessary-value-param)
  const Event event = Handles::from_public(recorded);
  if (!event.source || event.source->as_node() == nullptr)
    fail(errc::invalid, "the event is not that of a command that was recorded to a graph");
  return Handles::wrap<node>(std::static_pointer_cast<Node>(event.source));
}

void node::reshape(const detail::LaunchShape &shape, int dimensions) {
  impl_->task().reshape(shape, dimensions, impl_->lane()->device());
}

// Modifiable graphs

namespace detail {

GraphBuilder::GraphBuilder(const context &owner, const device &target,
                           const property_list &properties)
    : Handle(make_graph(Handles::impl(owner), *Handles::impl(target), properties)) {}

node GraphBuilder::add(const property_list &properties) {
  return add([](handler &) {}, properties);
}

node GraphBuilder::add(const dynamic_command_group &choices, const property_list &properties) {
  return add_work(*impl_, Handles::impl(choices), properties);
}

node GraphBuilder::add_group(Callback<void, handler &> describe, const property_list &properties) {
  return add_work(*impl_, work_of(impl_, describe), properties);
}

void GraphBuilder::make_edge(const node &source, const node &destination) {
  impl_->make_edge(*Handles::impl(source), *Handles::impl(destination));
}

void GraphBuilder::begin_recording(const queue &recorded, const property_list &properties) {
  check_graph_properties(properties);
  impl_->begin_recording(*Handles::impl(recorded));
}

void GraphBuilder::begin_recording(const std::vector<queue> &recorded,
                                   const property_list &properties) {
  for (const queue &each : recorded)
    begin_recording(each, properties);
}

void GraphBuilder::end_recording() { impl_->end_recording(); }

void GraphBuilder::end_recording(const queue &recorded) {
  impl_->end_recording(*Handles::impl(recorded));
}

void GraphBuilder::end_recording(const std::vector<queue> &recorded) {
  for (const queue &each : recorded)
    end_recording(each);
}

ExecutableGraph GraphBuilder::finalize(const property_list &properties) const {
  check_graph_properties(properties);
  using Impl = scythe::runtime::ExecutableGraph;
  const Impl::Options options{.is_updatable = properties.has_property<graph_property::updatable>(),
                              .is_profiled =
                                  properties.has_property<graph_property::enable_profiling>()};
  return Handles::wrap<ExecutableGraph>(std::make_shared<Impl>(*impl_, options));
}

std::vector<node> GraphBuilder::get_nodes() const {
  return Handles::wrap_all<node>(impl_->nodes());
}

std::vector<node> GraphBuilder::get_root_nodes() const {
  return Handles::wrap_all<node>(impl_->roots());
}

void GraphBuilder::print_graph(const std::string &path, bool verbose) const {
  constexpr std::string_view extension = ".dot";
  if (path.size() < extension.size() ||
      strcasecmp(path.c_str() + path.size() - extension.size(), extension.data()) != 0)
    fail(errc::invalid, "cannot print a graph to '", path, "': its name must end in ", extension);
  std::ofstream file(path);
  file.imbue(std::locale::classic());
  write_dot(file, impl_->outline(), verbose);
  file.close();
  if (!file)
    fail(errc::invalid, "cannot print a graph to '", path, "': ", std::strerror(errno));
}

} // namespace detail

// Executable graphs

void command_graph<graph_state::executable>::update(const command_graph<> &source) {
  impl_->update(*Handles::impl(source));
}

void command_graph<graph_state::executable>::update(const std::vector<node> &changed) {
  impl_->update(unwrap(changed));
}

void handler::ext_oneapi_graph(const detail::ExecutableGraph &graph) {
  impl_->set_graph(Handles::impl(graph));
}

event queue::ext_oneapi_graph(const detail::ExecutableGraph &graph, Dependencies after) {
  return submit([&](handler &commands) {
    commands.depends_on(after);
    commands.ext_oneapi_graph(graph);
  });
}

queue_state queue::ext_oneapi_get_state() const {
  return impl_->recorder() ? queue_state::recording : queue_state::executing;
}

command_graph<> queue::ext_oneapi_get_graph() const {
  std::shared_ptr<ModifiableGraph> graph = impl_->recorder();
  if (!graph)
    fail(errc::invalid, "the queue has no graph, because it is not recording");
  return Handles::wrap<command_graph<>>(std::move(graph));
}

// Dynamic command groups

dynamic_command_group::dynamic_command_group(
    const command_graph<> &graph, const std::vector<std::function<void(handler &)>> &groups)
    : Handle(join(Handles::impl(graph), groups)) {}

std::size_t dynamic_command_group::get_active_index() const { return impl_->active_index; }

void dynamic_command_group::set_active_index(std::size_t index) {
  if (index >= impl_->tasks.size())
    fail(errc::invalid, "a dynamic_command_group of ", impl_->tasks.size(),
         " command groups has no index ", index);
  impl_->active_index = index;
}

SCYTHE_END_SYCL
