// CUDA's graph calls, on `sycl_ext_oneapi_graph`. The caller deletes what they make.
#pragma once

#include <scythe/compat/device.hpp>
#include <sycl/ext/oneapi/experimental/graph.hpp>

namespace scythe::compat {

using command_graph_ptr = sycl::ext::oneapi::experimental::command_graph<> *;
using command_graph_exec_ptr = sycl::ext::oneapi::experimental::command_graph<
    sycl::ext::oneapi::experimental::graph_state::executable> *;
using node_ptr = sycl::ext::oneapi::experimental::node *;

/// `cudaStreamBeginCapture` and `cudaStreamEndCapture`.
SCYTHE_API void begin_recording(queue_ptr queue);
SCYTHE_API void end_recording(queue_ptr queue, command_graph_ptr *graph);

SCYTHE_API void add_empty_node(node_ptr *added, command_graph_ptr graph, const node_ptr *after,
                               std::size_t count);
SCYTHE_API void add_dependencies(command_graph_ptr graph, const node_ptr *from, const node_ptr *to,
                                 std::size_t count);

/// With null `nodes` these give the count. Otherwise they fill `*count` places, with null after the
/// last node, and give the number of nodes among them.
SCYTHE_API void get_nodes(command_graph_ptr graph, node_ptr *nodes, std::size_t *count);
SCYTHE_API void get_root_nodes(command_graph_ptr graph, node_ptr *nodes, std::size_t *count);

} // namespace scythe::compat
