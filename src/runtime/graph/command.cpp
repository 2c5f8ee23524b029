#include "runtime/graph/command.hpp"

#include "runtime/errors.hpp"
#include "runtime/graph/lane.hpp"
#include "runtime/graph/workers.hpp"
#include "runtime/immortal.hpp"
#include "runtime/process/exit.hpp"
#include "runtime/process/fork.hpp"
#include "runtime/trace/trace.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace scythe::runtime {
namespace {

std::uint64_t now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class HostTimestamp final : public backend::Timestamp {
public:
  std::uint64_t nanoseconds() override { return moment_; }

private:
  std::uint64_t moment_ = now();
};

std::atomic<std::size_t> deferred_count = 0;

/// Is counted for as long as its work exists.
struct Deferred {
  explicit Deferred(Command::HostWork work) : work(std::move(work)) { ++deferred_count; }
  ~Deferred() {
    work = nullptr;
    --deferred_count;
  }

  Command::HostWork work;
};

} // namespace

Command::Command(std::shared_ptr<Lane> lane, Events dependencies, Operation operation)
    : lane_(std::move(lane)), is_host_work_(false),
      has_times_(lane_->is_profiled() || operation.is_timed), operation_(std::move(operation)),
      payload_(operation_.payload.begin(), operation_.payload.end()), submitted_at_(now()),
      dependencies_(std::move(dependencies)) {
  operation_.payload = payload_;
  if (const auto *launch = std::get_if<KernelLaunch>(&operation_.action))
    library_ = use_library_of(launch->kernel.signature);
}

Command::Command(std::shared_ptr<Lane> lane, Events dependencies, HostWork work)
    : lane_(std::move(lane)), is_host_work_(true), has_times_(lane_ && lane_->is_profiled()),
      host_work_(std::move(work)), submitted_at_(now()), dependencies_(std::move(dependencies)) {}

Command::Command() : is_host_work_(true), state_(State::running) {}

void Command::advance(Commands commands) {
  // A list, not recursion: one command may release a chain of any length.
  for (std::size_t next = 0; next < commands.size(); ++next) {
    const std::shared_ptr<Command> command = std::move(commands[next]);
    if (!command->clear_dependencies())
      continue;
    if (!command->is_host_work_)
      command->issue();
    else if (command->start_on_host())
      continue;
    std::ranges::move(command->settle(), std::back_inserter(commands));
  }
}

bool Command::clear_dependencies() {
  // Held throughout, so that whatever `clear` arranges cannot advance this command too soon.
  const std::lock_guard lock(mutex_);
  for (; !dependencies_.empty(); dependencies_.pop_back())
    if (!clear(dependencies_.back()))
      return false;
  return true;
}

bool Command::clear(const Event &dependency) {
  if (!dependency.source)
    return true;
  if (Command *predecessor = dependency.source->as_command())
    return !predecessor->add_successor(shared_from_this()) && clear(predecessor->outcome());

  try {
    if (is_host_work_ ? dependency.is_complete() : lane_->follow(dependency, operation_))
      return true;
    dependency.source->lane()->advance_after(dependency.ticket, shared_from_this());
    return false;
  } catch (...) {
    report_failure();
  }
  // Neither the driver nor another thread will keep the order, so this one must.
  dependency.wait();
  return true;
}

void Command::report_failure() {
  if (lane_)
    lane_->report(std::current_exception());
  else
    print_error("while releasing memory", std::current_exception());
}

bool Command::add_successor(std::shared_ptr<Command> successor) {
  const std::lock_guard lock(mutex_);
  if (is_settled())
    return false;
  successors_.push_back(std::move(successor));
  return true;
}

void Command::issue() {
  try {
    ticket_ = lane_->is_profiled() || operation_.is_timed
                  ? lane_->issue_timed(operation_, started_at_, ended_at_)
                  : lane_->issue(operation_);
  } catch (...) {
    // Some of it may be running, and so may what it was to follow.
    ticket_ = lane_->latest_issue();
    report_failure();
  }
  operation_ = {};
  payload_ = std::vector<std::byte>();
  library_ = nullptr;
}

bool Command::start_on_host() {
  try {
    const auto run = host_work_.target<UnqueuedWork>() ? run_watcher : run_host_work;
    run([self = shared_from_this()] { self->run_on_host(); });
    return true;
  } catch (...) {
    report_failure();
    return false;
  }
}

void Command::run_on_host() {
  state_ = State::running;
  started_at_ = std::make_unique<HostTimestamp>();
  // Destroyed only after settling: it may own a queue or a buffer that waits for this command.
  const HostWork work = std::exchange(host_work_, nullptr);
  try {
    const trace::Span span("host", "host task");
    work();
  } catch (...) {
    report_failure();
  }
  ended_at_ = std::make_unique<HostTimestamp>();
  finish();
}

void Command::finish() { advance(settle()); }

Commands Command::settle() {
  const std::lock_guard lock(mutex_);
  state_ = State::settled;
  state_.notify_all();
  return std::exchange(successors_, {});
}

Event Command::outcome() const { return is_host_work_ ? Event() : Event{lane_, ticket_}; }

bool Command::is_complete(Ticket) { return is_settled() && outcome().is_complete(); }

void Command::wait_until_settled() {
  if (is_settled() || (is_forked_child() && is_exiting()))
    return;
  check_not_forked();
  if (exit_strands_commands())
    return wait_during_exit([this] { return is_settled(); });
  const trace::Span span("wait", "wait for the host");
  for (State state = state_; state != State::settled; state = state_)
    state_.wait(state);
}

void Command::wait(Ticket) {
  wait_until_settled();
  outcome().wait();
}

Events Command::pending_dependencies() {
  const std::lock_guard lock(mutex_);
  return dependencies_;
}

std::uint64_t Command::time_of(Moment moment) {
  if (first_ && moment != Moment::end)
    return first_->time_of(moment);
  if (moment == Moment::submit)
    return submitted_at_;
  wait(0);
  if (!ended_at_)
    fail(errc::profiling, "the command failed, so it has no times");
  // A device's clock only approximates the host's, and must not seem to run before the submission.
  backend::Timestamp &stamp = moment == Moment::start ? *started_at_ : *ended_at_;
  return std::max(submitted_at_, call_backend([&] { return stamp.nanoseconds(); }));
}

void run_after(Events events, Command::HostWork work) {
  if (is_forked_child())
    return immortal<std::vector<Command::HostWork>>().push_back(std::move(work));
  if (std::ranges::all_of(events, &Event::is_complete))
    return work();
  auto run = [deferred = std::make_shared<Deferred>(std::move(work))] { deferred->work(); };
  Command::advance({std::make_shared<Command>(nullptr, std::move(events), std::move(run))});
}

bool has_deferred_work() { return deferred_count != 0; }

} // namespace scythe::runtime
