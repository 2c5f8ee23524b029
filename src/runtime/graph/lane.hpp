// One stream of a device, and the commands that are held back from it.
#pragma once

#include "runtime/graph/async_errors.hpp"
#include "runtime/graph/command.hpp"
#include "runtime/graph/upstream.hpp"

#include <map>

namespace scythe::runtime {

/// How a command relates to the others of its queue.
enum class Sequence {
  independent,
  /// Every later command follows it.
  gate,
  /// A gate that follows every earlier command. So is each command of an in-order queue.
  barrier,
  /// The runtime's own transfer, which ignores gates.
  aside,
};

/// The part of a queue that its events keep alive. A stream runs in order, so even an out-of-order
/// queue reorders only around commands that are held back.
class Lane final : public EventSource, public std::enable_shared_from_this<Lane> {
public:
  /// `adopted` is the user's native stream, if the lane is not to make its own.
  static std::shared_ptr<Lane> create(Device &device, bool profiled, sycl::async_handler on_error,
                                      std::unique_ptr<backend::Stream> adopted = nullptr,
                                      backend::Priority priority = backend::Priority::normal);
  /// The lanes that exist now.
  static std::vector<std::shared_ptr<Lane>> all();

  Lane(Device &device, bool profiled, sycl::async_handler on_error,
       std::unique_ptr<backend::Stream> adopted, backend::Priority priority);
  ~Lane() override;

  Device &device() const { return device_; }
  bool is_profiled() const { return is_profiled_; }

  /// If nothing holds the operation back, it goes to the stream and nothing is allocated.
  Event submit(Operation &&operation, Events dependencies, Sequence sequence);
  Event submit_host_work(Command::HostWork work, Events dependencies, Sequence sequence);

  /// From now on the user may put native work on the stream, and it counts as issued.
  backend::Stream &share_stream();
  /// For a `NativeCommand` of the runtime's own.
  backend::Stream &stream() const { return *stream_; }

  /// What the stream has been given so far.
  Event issued();
  /// What has not reached the stream, host work included.
  Events held_back();
  bool is_holding_back();
  /// The latest command of an in-order queue. It has no source if there has been none.
  Event last_in_order();
  void wait_for_all();

  // Workers and destructors call these, so a driver's failure in either is an asynchronous error.
  bool is_complete(Ticket ticket) override;
  void wait(Ticket ticket) override;
  Lane *lane() override { return this; }

  void report(std::exception_ptr error);
  /// Passes the errors so far to the handler.
  void deliver_errors();
  /// From now on nobody can ask for errors, so they are delivered as they come. If no work is left,
  /// the handler is let go.
  void abandon();
  bool is_abandoned() const { return is_abandoned_; }
  Upstream &upstream() { return upstream_; }

  // For an exit.

  /// Takes the stream's errors so far.
  void collect_errors();
  /// Those that have been collected.
  void print_errors(const char *circumstance) { errors_.print(circumstance); }

  // For commands.

  /// Makes sure that `operation`, if issued now, runs after the event, which is that of a lane.
  /// False if only a waiting thread could.
  bool follow(const Event &event, const Operation &operation);
  void advance_after(Ticket ticket, std::shared_ptr<Command> command);
  Ticket issue(const Operation &operation);
  /// The latest that `issue` has given, which costs the driver nothing.
  Ticket latest_issue() const { return last_ticket_; }
  Ticket issue_timed(const Operation &operation, std::unique_ptr<backend::Timestamp> &start,
                     std::unique_ptr<backend::Timestamp> &end);

private:
  bool holds_back_locked();
  bool can_issue_now(const Operation &operation, const Events &dependencies, Sequence sequence);
  Ticket last_ticket();
  /// False if the ticket counts as complete. Throws if a child of `fork` cannot tell.
  bool needs_stream_for(Ticket ticket) const;
  Ticket issue_locked(const Operation &operation);
  template <typename Work>
  Event hold_back(std::unique_lock<std::mutex> lock, Work work, Events dependencies,
                  Sequence sequence);
  void note_upstream(const Events &dependencies);
  void watch();

  Device &device_;
  const bool is_profiled_;
  std::atomic<bool> is_shared_;
  std::unique_ptr<backend::Stream> stream_;

  std::mutex mutex_;
  std::atomic<Ticket> last_ticket_ = 0;
  /// Complete, even for a child of `fork`, which cannot ask the stream.
  std::atomic<Ticket> last_awaited_ = 0;
  bool has_gates_ = false;
  // Weak, because commands own their lane. One that has expired has settled.
  std::weak_ptr<Command> gate_;
  std::vector<std::weak_ptr<Command>> held_back_;

  std::mutex watch_mutex_;
  std::multimap<Ticket, std::shared_ptr<Command>> watched_;

  AsyncErrors errors_;
  Upstream upstream_;
  std::atomic<bool> is_abandoned_ = false;
};

} // namespace scythe::runtime
