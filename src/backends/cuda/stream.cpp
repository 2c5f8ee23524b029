// A command costs one call of the driver, and leaves no event behind. Whoever asks about a ticket
// learns of the whole stream, or records an event then, which may cover later commands too.

#include "backends/cuda/stream.hpp"

#include "backends/cuda/error_records.hpp"
#include "backends/cuda/faults.hpp"
#include "backends/cuda/graph.hpp"
#include "backends/cuda/kernel.hpp"
#include "backends/cuda/stream_command.hpp"
#include "backends/cuda/transfer.hpp"

#include <tuple>
#include <utility>

namespace scythe::backend::cuda {
namespace {

Result first_failure(Result earlier, Result later) {
  return earlier != Result::success ? earlier : later;
}

class CudaStream final : public NativeStream {
public:
  CudaStream(Context &context, Clock &clock, Priority priority)
      : context_(context), clock_(clock), stream_(create_stream(priority)) {}

  CudaStream(Context &context, Clock &clock, StreamHandle borrowed)
      : context_(context), clock_(clock), stream_(borrowed), is_borrowed_(true) {}

  ~CudaStream() override {
    context_.enter_to_release();
    wait(submitted_);
    if (is_borrowed_)
      std::ignore = stream_.release();
  }

  StreamHandle handle() const override { return stream_.get(); }
  Ticket count_native_work() override { return ++submitted_; }

  Ticket issue(const StreamCommand &command) override {
    return submit([&] { command.enqueue(stream_.get()); });
  }

  Ticket launch(const Launch &launch) override {
    const auto &kernel = static_cast<const CudaKernel &>(*launch.kernel);
    if (!kernel.may_raise())
      return submit_kernel(kernel, launch, nullptr);

    std::unique_lock lock(mutex_);
    for (records_.collect(completed_, errors_); records_.is_full();
         records_.collect(completed_, errors_)) {
      const Ticket oldest = records_.oldest();
      lock.unlock();
      wait(oldest);
      lock.lock();
    }
    context_.enter();
    const Ticket ticket = submit_kernel(kernel, launch, records_.next());
    records_.add(ticket, kernel.name());
    return ticket;
  }

  Ticket copy_rows(const RowCopy &copy) override {
    return submit([&] { enqueue_copy(stream_.get(), copy); });
  }

  Ticket fill_rows(const RowFill &fill) override {
    return submit([&] { enqueue_fill(stream_.get(), fill); });
  }

  Ticket prefetch(const void *address, std::size_t bytes) override {
    return submit([&] { enqueue_prefetch(stream_.get(), context_.device(), address, bytes); });
  }

  Ticket replay(const Graph &general) override {
    const auto &graph = static_cast<const CudaGraph &>(general);
    // Held throughout, so that nobody reads the graph's records once it may be running.
    std::unique_lock lock(mutex_, std::defer_lock);
    if (graph.records()) {
      lock.lock();
      records_.collect(completed_, errors_);
    }
    Ticket last = 0;
    for (const auto &[first, executable] : graph.pieces())
      last = executable ? launch_graph(executable.get()) : run(graph.steps[first].work);
    if (graph.records())
      records_.add(last, graph.records());
    for (const std::string &kernel : graph.kernel_names())
      suspects_.add(kernel, last);
    return last;
  }

  std::unique_ptr<Timestamp> timestamp() override { return clock_.stamp(stream_.get()); }

  bool order_after(Stream &other, Ticket ticket) override {
    auto *source = dynamic_cast<CudaStream *>(&other);
    if (!source)
      return false;
    if (source == this || ticket <= source->completed_)
      return true;
    const Marker marker = source->marker_for(ticket);
    context_.enter();
    check(driver().stream_follow(stream_.get(), marker.event.get(), 0), "order two queues");
    return true;
  }

  bool is_complete(Ticket ticket) override {
    if (ticket <= completed_)
      return true;
    const Result entry = context_.try_enter();
    const Ticket submitted = submitted_;
    const Result state = first_failure(entry, driver().stream_query(stream_.get()));
    // We wait for what has already ended, as only that makes the driver print the kernels' output.
    if (state != Result::not_ready) {
      settle(first_failure(state, driver().stream_wait(stream_.get())), submitted);
    } else if (ticket < submitted) {
      // A stream that is always fed is never seen idle.
      const Marker marker = marker_for(ticket);
      if (const Result passed = driver().event_query(marker.event.get());
          passed != Result::not_ready)
        settle(first_failure(passed, driver().event_wait(marker.event.get())), marker.ticket);
    }
    return ticket <= completed_;
  }

  void wait(Ticket ticket) override {
    if (ticket <= completed_)
      return;
    const Result entry = context_.try_enter();
    const Ticket submitted = submitted_;
    settle(first_failure(entry, driver().stream_wait(stream_.get())), submitted);
  }

  std::vector<Error> take_errors() override {
    const std::lock_guard lock(mutex_);
    records_.collect(completed_, errors_);
    return std::exchange(errors_, {});
  }

private:
  /// An event that completes after `ticket` has.
  struct Marker {
    Ticket ticket = 0;
    std::shared_ptr<OpaqueEvent> event;
  };

  /// Counts a command only once the driver has it, so that no lock is needed.
  Ticket submit(const auto &enqueue) {
    context_.enter();
    try {
      enqueue();
    } catch (const Error &error) {
      if (error.kind() == Error::Kind::kernel)
        has_reported_fault_ = true;
      throw;
    }
    return ++submitted_;
  }

  Ticket submit_kernel(const CudaKernel &kernel, const Launch &launch, abi::ErrorRecord *error) {
    const Ticket ticket = submit([&] { kernel.enqueue(stream_.get(), launch, error); });
    suspects_.add(kernel.name(), ticket);
    return ticket;
  }

  Ticket launch_graph(ExecutableHandle graph) {
    return submit([&] { check(driver().executable_launch(graph, stream_.get()), "run a graph"); });
  }

  Marker marker_for(Ticket ticket) {
    const std::lock_guard lock(mutex_);
    if (marker_.ticket < ticket) {
      context_.enter();
      const Ticket submitted = submitted_;
      marker_ = {submitted, record_event(stream_.get(), event_without_timing)};
    }
    return marker_;
  }

  /// Takes note of how the commands up to `ticket` ended.
  void settle(Result result, Ticket ticket) {
    const std::lock_guard lock(mutex_);
    if (ticket <= completed_)
      return;
    if (result == Result::success || result == Result::shut_down)
      suspects_.acquit_up_to(ticket);
    else if (!is_fault(result))
      errors_.emplace_back(Error::Kind::runtime,
                           "cannot wait for a command on the NVIDIA GPU: " + describe(result));
    else if (!has_reported_fault_.exchange(true))
      errors_.emplace_back(Error::Kind::kernel, "the NVIDIA GPU failed: " + describe(result));
    completed_ = ticket;
  }

  Context &context_;
  Clock &clock_;
  Suspects suspects_{context_.enter()};
  OwnedStream stream_;
  bool is_borrowed_ = false;
  std::atomic<Ticket> submitted_ = 0;
  std::atomic<Ticket> completed_ = 0;
  std::atomic<bool> has_reported_fault_ = false;

  std::mutex mutex_;
  Marker marker_;
  ErrorRecords records_;
  std::vector<Error> errors_;
};

} // namespace

std::unique_ptr<Stream> borrow_stream(Context &context, Clock &clock, StreamHandle handle) {
  return std::make_unique<CudaStream>(context, clock, handle);
}

std::unique_ptr<Stream> make_stream(Context &context, Clock &clock, Priority priority) {
  context.enter();
  return std::make_unique<CudaStream>(context, clock, priority);
}

} // namespace scythe::backend::cuda
