// A graph while it is built, and once it is ready to run.
#pragma once

#include <sycl/ext/oneapi/experimental/graph/node.hpp>
#include <sycl/queue.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

class dynamic_command_group;

template <>
class SCYTHE_API command_graph<graph_state::executable>
    : public sycl::detail::Handle<command_graph<graph_state::executable>,
                                  std::shared_ptr<scythe::runtime::ExecutableGraph>> {
public:
  command_graph() = delete;

  // An update leaves earlier submissions as they are.

  /// Takes every command of `source`, which must have the same nodes and edges in the same order.
  void update(const command_graph<graph_state::modifiable> &source);
  void update(const node &changed) { update(std::vector<node>{changed}); }
  void update(const std::vector<node> &changed);

  /// The memory of its allocation nodes, of which there can be none.
  std::size_t get_required_mem_size() const noexcept { return 0; }

private:
  friend scythe::runtime::Handles;
  command_graph(sycl::detail::Wrap, std::shared_ptr<scythe::runtime::ExecutableGraph> impl)
      : Handle(std::move(impl)) {}
};

} // namespace ext::oneapi::experimental

namespace detail {

/// All of a modifiable `command_graph`, which must be the primary template for deduction to work.
class SCYTHE_API GraphBuilder
    : public Handle<GraphBuilder, std::shared_ptr<scythe::runtime::ModifiableGraph>> {
  using node = ext::oneapi::experimental::node;
  using dynamic_command_group = ext::oneapi::experimental::dynamic_command_group;

public:
  /// An empty node.
  node add(const property_list &properties = {});
  node add(const dynamic_command_group &choices, const property_list &properties = {});
  template <typename Function, SCYTHE_IF(!std::is_convertible_v<Function, property_list> &&
                                         !std::is_same_v<Function, dynamic_command_group>)>
  node add(Function describe, const property_list &properties = {}) {
    return add_group(Callback<void, handler &>(&describe), properties);
  }
  void make_edge(const node &source, const node &destination);

  void begin_recording(const queue &recorded, const property_list &properties = {});
  void begin_recording(const std::vector<queue> &recorded, const property_list &properties = {});
  void end_recording();
  void end_recording(const queue &recorded);
  void end_recording(const std::vector<queue> &recorded);

  ExecutableGraph finalize(const property_list &properties = {}) const;

  /// In the order in which they were added.
  std::vector<node> get_nodes() const;
  std::vector<node> get_root_nodes() const;

  /// Writes a Graphviz file, whose name must end in ".dot".
  void print_graph(const std::string &path, bool verbose = false) const;

protected:
  GraphBuilder(const context &owner, const device &target, const property_list &properties);
  explicit GraphBuilder(std::shared_ptr<scythe::runtime::ModifiableGraph> impl)
      : Handle(std::move(impl)) {}

private:
  node add_group(Callback<void, handler &> describe, const property_list &properties);
};

template <ext::oneapi::experimental::graph_state State>
inline constexpr PropertyOwner property_owner_v<ext::oneapi::experimental::command_graph<State>> =
    PropertyOwner::graph;

} // namespace detail

namespace ext::oneapi::experimental {

template <graph_state State> class command_graph : public sycl::detail::GraphBuilder {
public:
  command_graph(const context &owner, const device &target, const property_list &properties = {})
      : GraphBuilder(owner, target, properties) {}
  explicit command_graph(const device &target, const property_list &properties = {})
      : GraphBuilder(target.get_platform().khr_get_default_context(), target, properties) {}
  explicit command_graph(const queue &model, const property_list &properties = {})
      : GraphBuilder(model.get_context(), model.get_device(), properties) {}

private:
  friend scythe::runtime::Handles;
  command_graph(sycl::detail::Wrap, std::shared_ptr<scythe::runtime::ModifiableGraph> impl)
      : GraphBuilder(std::move(impl)) {}
};

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL

template <sycl::ext::oneapi::experimental::graph_state State>
struct std::hash<sycl::ext::oneapi::experimental::command_graph<State>>
    : sycl::ext::oneapi::experimental::command_graph<State>::Hash {};
