// One command of a graph.
#pragma once

#include <sycl/handler.hpp>
#include <sycl/property_list.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

class SCYTHE_API node : public sycl::detail::Handle<node, std::shared_ptr<scythe::runtime::Node>> {
public:
  node() = delete;

  node_type get_type() const;
  std::vector<node> get_predecessors() const;
  std::vector<node> get_successors() const;

  /// For an event that a recording queue returned.
  static node get_node_from_event(event recorded);

  template <int Dimensions> void update_nd_range(nd_range<Dimensions> space) {
    reshape(sycl::detail::shape_of(space.get_global_range(), space.get_local_range(),
                                   space.get_offset()),
            Dimensions);
  }
  template <int Dimensions> void update_range(range<Dimensions> extent) {
    reshape(sycl::detail::shape_of(extent), Dimensions);
  }

private:
  friend scythe::runtime::Handles;
  node(sycl::detail::Wrap, std::shared_ptr<scythe::runtime::Node> impl) : Handle(std::move(impl)) {}

  /// A local size of zero leaves the work-groups to the runtime.
  void reshape(const sycl::detail::LaunchShape &shape, int dimensions);
};

#define SCYTHE_PROPERTY(owner, name, id)                                                           \
  struct name                                                                                      \
      : sycl::detail::Property<sycl::detail::PropertyId::id, sycl::detail::PropertyOwner::owner>

namespace property::graph {
SCYTHE_PROPERTY(graph, no_cycle_check, no_cycle_check){};
SCYTHE_PROPERTY(graph, assume_buffer_outlives_graph, assume_buffer_outlives_graph){};
SCYTHE_PROPERTY(graph, updatable, updatable){};
SCYTHE_PROPERTY(graph, enable_profiling, enable_graph_profiling){};
} // namespace property::graph

namespace property::node {

SCYTHE_PROPERTY(node, depends_on_all_leaves, depends_on_all_leaves){};

SCYTHE_PROPERTY(node, depends_on, depends_on) {
  template <typename... Nodes> depends_on(const Nodes &...nodes) : nodes_{nodes...} {}
  const std::vector<experimental::node> &get_dependencies() const { return nodes_; }

private:
  std::vector<experimental::node> nodes_;
};

} // namespace property::node

#undef SCYTHE_PROPERTY

} // namespace ext::oneapi::experimental

namespace detail {
template <>
inline constexpr PropertyOwner property_owner_v<ext::oneapi::experimental::node> =
    PropertyOwner::node;
} // namespace detail

SCYTHE_END_SYCL

template <>
struct std::hash<sycl::ext::oneapi::experimental::node>
    : sycl::ext::oneapi::experimental::node::Hash {};
