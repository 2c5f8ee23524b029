#include "runtime/graph/lane.hpp"

#include "runtime/backend_facets.hpp"
#include "runtime/errors.hpp"
#include "runtime/graph/workers.hpp"
#include "runtime/immortal.hpp"
#include "runtime/process/exit.hpp"
#include "runtime/process/fork.hpp"
#include "runtime/trace/trace.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace scythe::runtime {
namespace {

struct LaneList {
  std::mutex mutex;
  std::vector<std::weak_ptr<Lane>> lanes;
};

/// Null once the command has settled.
std::shared_ptr<Command> unsettled(const std::weak_ptr<Command> &reference) {
  std::shared_ptr<Command> command = reference.lock();
  return command && !command->is_settled() ? command : nullptr;
}

bool closes(Sequence sequence) {
  return sequence == Sequence::gate || sequence == Sequence::barrier;
}

} // namespace

std::shared_ptr<Lane> Lane::create(Device &device, bool profiled, sycl::async_handler on_error,
                                   std::unique_ptr<backend::Stream> adopted,
                                   backend::Priority priority) {
  check_not_forked();
  refuse_later_children();
  watch_for_exit_of_main_thread();
  trace::start();
  auto lane =
      std::make_shared<Lane>(device, profiled, std::move(on_error), std::move(adopted), priority);
  LaneList &list = immortal<LaneList>();
  const std::lock_guard lock(list.mutex);
  std::erase_if(list.lanes, [](const auto &entry) { return entry.expired(); });
  list.lanes.push_back(lane);
  return lane;
}

std::vector<std::shared_ptr<Lane>> Lane::all() {
  std::vector<std::shared_ptr<Lane>> lanes;
  LaneList &list = immortal<LaneList>();
  const std::lock_guard lock(list.mutex);
  for (const auto &entry : list.lanes)
    if (auto lane = entry.lock())
      lanes.push_back(std::move(lane));
  return lanes;
}

Lane::Lane(Device &device, bool profiled, sycl::async_handler on_error,
           std::unique_ptr<backend::Stream> adopted, backend::Priority priority)
    : device_(device), is_profiled_(profiled), is_shared_(adopted != nullptr),
      stream_(adopted ? std::move(adopted)
                      : call_backend([&] { return device.driver().create_stream(priority); })),
      errors_(std::move(on_error)) {}

Lane::~Lane() {
  if (is_forked_child()) {
    std::ignore = stream_.release();
    return;
  }
  print_errors_of("while destroying a queue", [this] {
    upstream_.bequeath(weak_from_this());
    Lane::wait(last_ticket());
    deliver_errors();
  });
  if (trace::is_on())
    trace::close(*this);
}

Event Lane::submit(Operation &&operation, Events dependencies, Sequence sequence) {
  note_upstream(dependencies);
  std::unique_lock lock(mutex_);
  if (is_profiled_ || operation.is_timed || !can_issue_now(operation, dependencies, sequence))
    return hold_back(std::move(lock), std::move(operation), std::move(dependencies), sequence);
  has_gates_ = has_gates_ || closes(sequence);
  return {shared_from_this(), issue_locked(operation)};
}

Event Lane::submit_host_work(Command::HostWork work, Events dependencies, Sequence sequence) {
  note_upstream(dependencies);
  return hold_back(std::unique_lock(mutex_), std::move(work), std::move(dependencies), sequence);
}

void Lane::note_upstream(const Events &dependencies) {
  for (const Event &dependency : dependencies)
    if (Lane *other = dependency.source ? dependency.source->lane() : nullptr;
        other && other != this)
      upstream_.add(other->weak_from_this());
}

bool Lane::can_issue_now(const Operation &operation, const Events &dependencies,
                         Sequence sequence) {
  if (sequence == Sequence::barrier) {
    if (holds_back_locked())
      return false;
  } else if (sequence != Sequence::aside && unsettled(gate_)) {
    return false;
  }

  return std::ranges::all_of(dependencies, [&](const Event &dependency) {
    const Command *command = dependency.source ? dependency.source->as_command() : nullptr;
    if (command == nullptr)
      return follow(dependency, operation);
    return command->is_settled() && follow(command->outcome(), operation);
  });
}

template <typename Work>
Event Lane::hold_back(std::unique_lock<std::mutex> lock, Work work, Events dependencies,
                      Sequence sequence) {
  if (sequence == Sequence::barrier) {
    for (const auto &earlier : held_back_)
      dependencies.push_back({unsettled(earlier)});
    held_back_.clear();
  } else if (sequence != Sequence::aside) {
    dependencies.push_back({unsettled(gate_)});
  }
  // Host work does not share the stream's order, so it must also follow what has settled there.
  has_gates_ = has_gates_ || closes(sequence);
  if (has_gates_)
    dependencies.push_back(issued());

  auto command =
      std::make_shared<Command>(shared_from_this(), std::move(dependencies), std::move(work));
  if (closes(sequence))
    gate_ = command;
  // Sweeping only when the vector would grow keeps the cost of a submission level.
  if (held_back_.size() == held_back_.capacity()) {
    std::erase_if(held_back_, [](const auto &earlier) { return !unsettled(earlier); });
    held_back_.reserve(2 * held_back_.size());
  }
  held_back_.push_back(command);

  lock.unlock();
  Command::advance({command});
  return {command};
}

bool Lane::follow(const Event &event, const Operation &operation) {
  if (event.source.get() == this || event.is_complete())
    return true;
  // An empty operation gets no ticket of its own that could stand for the wait.
  return !operation.is_empty() && call_backend([&] {
    return stream_->order_after(*event.source->lane()->stream_, event.ticket);
  });
}

Ticket Lane::issue_locked(const Operation &operation) {
  check_not_forked();
  const Ticket ticket = call_backend([&] {
    return trace::is_on() ? trace::issue(*this, operation) : operation.issue(device_, *stream_);
  });
  if (ticket == 0)
    return last_ticket();
  last_ticket_.store(ticket, std::memory_order_release);
  return ticket;
}

Ticket Lane::last_ticket() {
  return is_shared_ ? device_.driver().interop()->count_native_work(*stream_) : last_ticket_.load();
}

backend::Stream &Lane::share_stream() {
  is_shared_ = true;
  return *stream_;
}

Ticket Lane::issue(const Operation &operation) {
  const std::lock_guard lock(mutex_);
  return issue_locked(operation);
}

Ticket Lane::issue_timed(const Operation &operation, std::unique_ptr<backend::Timestamp> &start,
                         std::unique_ptr<backend::Timestamp> &end) {
  const std::lock_guard lock(mutex_);
  start = call_backend([&] { return stream_->timestamp(); });
  const Ticket ticket = issue_locked(operation);
  end = call_backend([&] { return stream_->timestamp(); });
  return ticket;
}

Event Lane::issued() { return {shared_from_this(), last_ticket()}; }

Events Lane::held_back() {
  Events events;
  const std::lock_guard lock(mutex_);
  for (const auto &reference : held_back_)
    if (auto command = unsettled(reference))
      events.push_back({std::move(command)});
  return events;
}

bool Lane::is_holding_back() {
  const std::lock_guard lock(mutex_);
  return holds_back_locked();
}

bool Lane::holds_back_locked() {
  while (!held_back_.empty() && !unsettled(held_back_.back()))
    held_back_.pop_back();
  return !held_back_.empty();
}

Event Lane::last_in_order() {
  const std::lock_guard lock(mutex_);
  if (std::shared_ptr<Command> gate = gate_.lock(); gate && (is_profiled_ || !gate->is_settled()))
    return {std::move(gate)};
  return has_gates_ ? issued() : Event();
}

void Lane::wait_for_all() {
  for (const Event &event : held_back())
    event.wait();
  wait(last_ticket());
}

bool Lane::needs_stream_for(Ticket ticket) const {
  if (!is_forked_child())
    return ticket != 0;
  if (ticket > last_awaited_ && !is_exiting())
    check_not_forked();
  return false;
}

bool Lane::is_complete(Ticket ticket) {
  if (!needs_stream_for(ticket))
    return true;
  try {
    return call_backend([&] { return stream_->is_complete(ticket); });
  } catch (const sycl::exception &) {
    report(std::current_exception());
  }
  Lane::wait(ticket);
  return true;
}

void Lane::wait(Ticket ticket) {
  if (!needs_stream_for(ticket))
    return;
  try {
    call_backend([&] { trace::is_on() ? trace::wait(*this, ticket) : stream_->wait(ticket); });
  } catch (const sycl::exception &) {
    report(std::current_exception());
  }
  if (ticket > last_awaited_.load(std::memory_order_relaxed))
    last_awaited_.store(ticket, std::memory_order_relaxed);
}

void Lane::advance_after(Ticket ticket, std::shared_ptr<Command> command) {
  const std::lock_guard lock(watch_mutex_);
  if (watched_.empty())
    run_watcher([self = shared_from_this()] { self->watch(); });
  watched_.emplace(ticket, std::move(command));
}

void Lane::watch() {
  for (bool more = true; more;) {
    std::unique_lock lock(watch_mutex_);
    const Ticket ticket = watched_.begin()->first;
    lock.unlock();
    wait(ticket);

    Commands released;
    lock.lock();
    for (auto it = watched_.begin(); it != watched_.end() && it->first <= ticket;) {
      released.push_back(std::move(it->second));
      it = watched_.erase(it);
    }
    more = !watched_.empty();
    lock.unlock();
    Command::advance(std::move(released));
  }
}

void Lane::collect_errors() {
  for (const backend::Error &error : call_backend([&] { return stream_->take_errors(); }))
    errors_.add(std::make_exception_ptr(make_exception(error)));
}

void Lane::report(std::exception_ptr error) {
  errors_.add(std::move(error));
  if (is_abandoned_)
    print_errors_of("an async_handler threw after its queue was destroyed",
                    [this] { deliver_errors(); });
}

void Lane::deliver_errors() {
  // The errors that a child inherits are for its parent to hear of.
  if (is_forked_child())
    return;
  collect_errors();
  errors_.deliver();
}

void Lane::abandon() {
  is_abandoned_ = true;
  if (is_holding_back() || !is_complete(latest_issue()))
    return deliver_errors();
  collect_errors();
  errors_.deliver_for_the_last_time();
}

} // namespace scythe::runtime
