// What queues and handlers need to know of command graphs.
#pragma once

#include <sycl/detail/config.hpp>

namespace scythe::runtime {
class Alternatives;
class ExecutableGraph;
class ModifiableGraph;
class Node;
struct Parameter;
} // namespace scythe::runtime

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

enum class graph_state { modifiable, executable };
enum class queue_state { executing, recording };

enum class node_type {
  empty,
  subgraph,
  kernel,
  memcpy,
  memset,
  memfill,
  prefetch,
  memadvise,
  ext_oneapi_barrier,
  host_task,
  native_command,
  async_malloc,
  async_free,
};

template <graph_state State = graph_state::modifiable> class command_graph;

} // namespace ext::oneapi::experimental

namespace detail {

using ExecutableGraph =
    ext::oneapi::experimental::command_graph<ext::oneapi::experimental::graph_state::executable>;

class DynamicParameter;

} // namespace detail
SCYTHE_END_SYCL
