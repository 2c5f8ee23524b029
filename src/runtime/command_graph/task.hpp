// What a node of a command graph does.
#pragma once

#include "runtime/graph/arguments.hpp"
#include "runtime/memory/scratch.hpp"

#include <sycl/detail/kernel_body.hpp>

namespace scythe::runtime {

using sycl::ext::oneapi::experimental::node_type;

struct BufferUse {
  std::shared_ptr<Storage> storage;
  Use use;
  Place place;
};

/// A node cannot share its queue's scratch, as it may overlap with others and outlive the queue.
struct OwnScratch {
  explicit OwnScratch(std::shared_ptr<Lane> source) : lane(std::move(source)), scratch(*lane) {}

  std::shared_ptr<Lane> lane;
  Scratch scratch;
};

struct Vertex;
/// A graph as it was at some moment, by the index of each node.
using Outline = std::vector<Vertex>;

/// A command group that owns all that it needs, so that it can run at any time.
struct Task {
  node_type type = node_type::empty;
  Action action;
  std::vector<std::byte> payload;
  Command::HostWork host_work;
  std::shared_ptr<const Outline> subgraph;

  /// Those of a sub-graph's nodes too.
  std::vector<BufferUse> buffers;
  std::vector<Binding> bindings;
  std::shared_ptr<const void> kept;
  std::shared_ptr<OwnScratch> scratch;
  /// The closure of a reduction holds its range.
  bool reduces = false;

  /// Gives a kernel another index space. A local size of zero leaves the work-groups to us.
  void reshape(const sycl::detail::LaunchShape &shape, unsigned dimensions, Device &device);

  /// A copy that has the current values of its parameters, and whose launch is valid.
  Task snapshot(Device &device) const;

  /// It borrows the payload.
  Operation operation() const;
};

struct Vertex {
  Task task;
  std::vector<std::size_t> after;
};

} // namespace scythe::runtime
