#include <scythe/compat/graph.hpp>

#include "text.hpp"

#include <mutex>
#include <unordered_map>

namespace scythe::compat {
namespace {

namespace ex = sycl::ext::oneapi::experimental;
using Graph = ex::command_graph<>;
using ex::node;

/// A queue does not keep alive the graph that it records to.
struct Captures {
  std::mutex mutex;
  std::unordered_map<sycl::queue, Graph> by_queue;
};

Captures &captures() {
  static auto *const immortal = new Captures;
  return *immortal;
}

template <typename T> T &given(T *pointer, const char *role) {
  if (pointer == nullptr)
    refuse(text("a graph function was given a null pointer for its ", role));
  return *pointer;
}

void hand_out(const std::vector<node> &all, node_ptr *nodes, std::size_t &count) {
  for (std::size_t i = 0; nodes != nullptr && i < count; ++i)
    nodes[i] = i < all.size() ? new node(all[i]) : nullptr;
  count = nodes != nullptr ? std::min(count, all.size()) : all.size();
}

} // namespace

void begin_recording(queue_ptr queue) {
  if (given(queue, "queue").ext_oneapi_get_state() == ex::queue_state::recording)
    refuse("cannot begin recording a queue that is recording; call end_recording first");
  Graph graph(*queue, {ex::property::graph::assume_buffer_outlives_graph()});
  graph.begin_recording(*queue);
  const std::lock_guard lock(captures().mutex);
  captures().by_queue.insert_or_assign(*queue, graph);
}

void end_recording(queue_ptr queue, command_graph_ptr *graph) {
  given(graph, "result") = nullptr;
  const std::lock_guard lock(captures().mutex);
  const auto capture = captures().by_queue.extract(given(queue, "queue"));
  if (!capture)
    refuse("cannot end recording a queue that begin_recording was not called for");
  capture.mapped().end_recording();
  *graph = new Graph(capture.mapped());
}

void add_empty_node(node_ptr *added, command_graph_ptr graph, const node_ptr *after,
                    std::size_t count) {
  const node empty = given(graph, "graph").add();
  for (std::size_t i = 0; i < count; ++i)
    graph->make_edge(given(after[i], "node"), empty);
  given(added, "result") = new node(empty);
}

void add_dependencies(command_graph_ptr graph, const node_ptr *from, const node_ptr *to,
                      std::size_t count) {
  for (std::size_t i = 0; i < count; ++i)
    given(graph, "graph").make_edge(given(from[i], "node"), given(to[i], "node"));
}

void get_nodes(command_graph_ptr graph, node_ptr *nodes, std::size_t *count) {
  hand_out(given(graph, "graph").get_nodes(), nodes, given(count, "count"));
}

void get_root_nodes(command_graph_ptr graph, node_ptr *nodes, std::size_t *count) {
  hand_out(given(graph, "graph").get_root_nodes(), nodes, given(count, "count"));
}

} // namespace scythe::compat
