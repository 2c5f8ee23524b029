// A node of the task graph.
//
// Only work that cannot go straight to a stream gets one: host work, whatever waits for it or for
// a stream that its own cannot follow, and profiled commands. A command is "settled" once a stream
// has taken it or the host has run it; it then holds no other command, so the graph forgets it.
#pragma once

#include "runtime/graph/event.hpp"
#include "runtime/graph/operation.hpp"
#include "runtime/process/libraries.hpp"

#include <atomic>
#include <functional>
#include <mutex>

namespace scythe::runtime {

using Commands = std::vector<std::shared_ptr<Command>>;

class Command final : public EventSource, public std::enable_shared_from_this<Command> {
public:
  using HostWork = std::function<void()>;

  /// On the scale of `std::chrono::steady_clock`.
  enum class Moment { submit, start, end };

  Command(std::shared_ptr<Lane> lane, Events dependencies, Operation operation);
  /// `lane` may be null.
  Command(std::shared_ptr<Lane> lane, Events dependencies, HostWork work);
  /// A command that is running until `finish` is called: a host accessor.
  Command();

  /// Moves each command as far as it can go without blocking, and those that this releases.
  static void advance(Commands commands);
  void finish();

  bool is_complete(Ticket) override;
  void wait(Ticket) override;
  Lane *lane() override { return lane_.get(); }
  Command *as_command() override { return this; }

  void wait_until_settled();
  bool is_settled() const { return state_ == State::settled; }
  bool is_running() const { return state_ == State::running; }
  /// Once settled: its place in its lane, or nothing for host work.
  Event outcome() const;

  Events pending_dependencies();

  bool has_times() const { return has_times_; }
  /// Waits for the moment.
  std::uint64_t time_of(Moment moment);

  // For the last command of a graph, before the user has its event.
  void take_start_from(std::shared_ptr<Command> first) { first_ = std::move(first); }
  void withhold_times() { has_times_ = false; }

private:
  enum class State { blocked, running, settled };

  /// Whether every dependency is out of the way. If not, one of them will advance it later.
  bool clear_dependencies();
  bool clear(const Event &dependency);
  /// Returns false if it has settled already.
  bool add_successor(std::shared_ptr<Command> successor);

  void issue();
  /// Returns false if it has failed for want of a thread.
  bool start_on_host();
  void run_on_host();
  /// For use in a `catch` block.
  void report_failure();
  /// Returns the commands that were waiting for it.
  Commands settle();

  const std::shared_ptr<Lane> lane_;
  const bool is_host_work_;
  bool has_times_ = false;
  std::shared_ptr<Command> first_;
  Operation operation_;
  std::vector<std::byte> payload_;
  HostWork host_work_;
  /// That of its kernel, until a stream has it.
  LibraryUse library_;

  std::atomic<State> state_ = State::blocked;
  Ticket ticket_ = 0;
  std::uint64_t submitted_at_ = 0;
  std::unique_ptr<backend::Timestamp> started_at_;
  std::unique_ptr<backend::Timestamp> ended_at_;

  std::mutex mutex_;
  Events dependencies_;
  Commands successors_;
};

/// Runs `work` once the events have completed: at once if they have, else on a worker thread.
void run_after(Events events, Command::HostWork work);
/// Whether any such work is left to a worker, or is still being destroyed by one.
bool has_deferred_work();

} // namespace scythe::runtime
