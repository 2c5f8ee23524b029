// A graph is captured from the calls that would enqueue its steps, so it needs no code of its own
// for any kind of step.

#include "backends/cuda/graph.hpp"

#include "backends/cuda/kernel.hpp"
#include "backends/cuda/stream_command.hpp"
#include "backends/cuda/transfer.hpp"

#include <algorithm>

namespace scythe::backend::cuda {
namespace {

using Nodes = std::vector<NodeHandle>;

/// A stream that turns its commands into the nodes of a graph.
class Capture {
public:
  Capture() {
    check(driver().capture_begin(stream(), capture_relaxed), "start a graph");
    is_open_ = true;
  }
  Capture(const Capture &) = delete;
  Capture &operator=(const Capture &) = delete;
  ~Capture() {
    if (is_open_)
      close();
  }

  StreamHandle stream() const { return stream_.get(); }

  /// The next command follows just these nodes.
  void follow(Nodes nodes) {
    std::ranges::sort(nodes);
    nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
    check(driver().capture_follow(stream(), nodes.data(), nodes.size(), capture_set_dependencies),
          "add a graph's edges");
  }

  /// A node that the commands since `follow` and their predecessors all precede, or null if there
  /// are none.
  NodeHandle last_node() const {
    unsigned status = 0;
    GraphHandle graph = nullptr;
    const NodeHandle *nodes = nullptr;
    std::size_t count = 0;
    check(driver().capture_state(stream(), &status, nullptr, &graph, &nodes, &count),
          "inspect a graph");
    NodeHandle last = count == 1 ? nodes[0] : nullptr;
    if (count > 1)
      check(driver().graph_add_empty(&last, graph, nodes, count), "add a graph's node");
    return last;
  }

  OwnedExecutable instantiate() {
    check(close(), "finish a graph");
    ExecutableHandle executable = nullptr;
    check(driver().graph_instantiate(&executable, graph_.get(), 0), "instantiate a graph");
    return OwnedExecutable(executable);
  }

private:
  Result close() {
    is_open_ = false;
    GraphHandle graph = nullptr;
    const Result result = driver().capture_end(stream(), &graph);
    graph_.reset(graph);
    return result;
  }

  OwnedStream stream_ = create_stream();
  std::unique_ptr<OpaqueGraph, Release<&Driver::graph_destroy>> graph_;
  bool is_open_ = false;
};

const CudaKernel *kernel_of(const Step &step) {
  const auto *launch = std::get_if<Launch>(&step.work);
  return launch != nullptr ? static_cast<const CudaKernel *>(launch->kernel) : nullptr;
}

bool may_raise(const Step &step) { return kernel_of(step) && kernel_of(step)->may_raise(); }

bool can_capture(const Step &step) {
  if (const auto *copy = std::get_if<RowCopy>(&step.work))
    return needs_only_the_gpu(*copy);
  if (const auto *fill = std::get_if<RowFill>(&step.work))
    return needs_only_the_gpu(*fill);
  if (const auto *command = std::get_if<FacetWork>(&step.work))
    return static_cast<const StreamCommand &>(**command).can_be_captured();
  return !std::holds_alternative<Prefetch>(step.work);
}

} // namespace

CudaGraph::CudaGraph(Context &context, std::vector<Step> given)
    : Graph(std::move(given)), context_(context) {
  context_.enter();
  if (const std::size_t count = std::ranges::count_if(steps, may_raise))
    records_ = std::make_shared<GraphRecords>(count);
  for (const Step &step : steps)
    if (const CudaKernel *kernel = kernel_of(step))
      kernel_names_.insert(kernel->name());

  for (std::size_t first = 0; first < steps.size();) {
    const std::size_t last =
        std::find_if_not(steps.begin() + first, steps.end(), can_capture) - steps.begin();
    pieces_.push_back({first, last != first ? capture(first, last) : nullptr});
    first = std::max(last, first + 1);
  }
}

CudaGraph::~CudaGraph() { context_.enter_to_release(); }

OwnedExecutable CudaGraph::capture(std::size_t first, std::size_t last) {
  Capture capture;
  Nodes ends;
  for (const Step &step : std::span(steps).subspan(first, last - first)) {
    Nodes predecessors;
    // The stream orders this piece after the earlier ones.
    for (const std::size_t earlier : step.after)
      if (earlier >= first && ends[earlier - first] != nullptr)
        predecessors.push_back(ends[earlier - first]);
    capture.follow(std::move(predecessors));
    enqueue(capture.stream(), step);
    ends.push_back(capture.last_node());
  }
  return capture.instantiate();
}

void CudaGraph::enqueue(StreamHandle stream, const Step &step) {
  if (const CudaKernel *kernel = kernel_of(step))
    kernel->enqueue(stream, std::get<Launch>(step.work),
                    kernel->may_raise() ? records_->add(kernel->name()) : nullptr);
  else if (const auto *copy = std::get_if<RowCopy>(&step.work))
    enqueue_copy(stream, *copy);
  else if (const auto *fill = std::get_if<RowFill>(&step.work))
    enqueue_fill(stream, *fill);
  else if (const auto *command = std::get_if<FacetWork>(&step.work))
    static_cast<const StreamCommand &>(**command).enqueue(stream);
}

} // namespace scythe::backend::cuda
