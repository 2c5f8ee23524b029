// CUDA graphs.
#pragma once

#include <dpct/device.hpp>
#include <scythe/compat/graph.hpp>

namespace dpct::experimental {

using ::scythe::compat::add_dependencies;
using ::scythe::compat::add_empty_node;
using ::scythe::compat::begin_recording;
using ::scythe::compat::command_graph_exec_ptr;
using ::scythe::compat::command_graph_ptr;
using ::scythe::compat::end_recording;
using ::scythe::compat::get_nodes;
using ::scythe::compat::get_root_nodes;
using ::scythe::compat::node_ptr;

} // namespace dpct::experimental
