#include "runtime/graph/lane.hpp"

#include "runtime/api/handles.hpp"
#include "runtime/backend_facets.hpp"
#include "runtime/errors.hpp"
#include "runtime/graph/workers.hpp"
#include "runtime/immortal.hpp"
#include "runtime/trace/trace.hpp"

#include <algorithm>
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

[[noreturn]] void handle_by_default(const std::vector<std::exception_ptr> &errors) {
  for (const std::exception_ptr &error : errors)
    print_error("asynchronous error, and the queue has no async_handler", error);
  std::terminate();
}

} // namespace

std::shared_ptr<Lane> Lane::create(Device &device, bool profiled, sycl::async_handler on_error,
                                   std::unique_ptr<backend::Stream> adopted,
                                   backend::Priority priority) {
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
    : device_(device), is_profiled_(profiled), on_error_(std::move(on_error)),
      is_shared_(adopted != nullptr),
      stream_(adopted ? std::move(adopted)
                      : call_backend([&] { return device.driver().create_stream(priority); })) {}

Lane::~Lane() {
  print_errors_of("while destroying a queue", [this] {
    Lane::wait(last_ticket());
    deliver_errors();
  });
  if (trace::is_on())
    trace::close(*this);
}

Event Lane::submit(Operation operation, Events dependencies, Sequence sequence) {
  std::unique_lock lock(mutex_);
  if (is_profiled_ || operation.is_timed || !can_issue_now(operation, dependencies, sequence))
    return hold_back(std::move(lock), std::move(operation), std::move(dependencies), sequence);
  has_gates_ = has_gates_ || closes(sequence);
  return {shared_from_this(), issue_locked(operation)};
}

Event Lane::submit_host_work(Command::HostWork work, Events dependencies, Sequence sequence) {
  return hold_back(std::unique_lock(mutex_), std::move(work), std::move(dependencies), sequence);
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

bool Lane::is_complete(Ticket ticket) {
  return ticket == 0 || call_backend([&] { return stream_->is_complete(ticket); });
}

void Lane::wait(Ticket ticket) {
  if (ticket != 0)
    call_backend([&] { trace::is_on() ? trace::wait(*this, ticket) : stream_->wait(ticket); });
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
    errors_.push_back(std::make_exception_ptr(make_exception(error)));
}

void Lane::report(std::exception_ptr error) {
  {
    const std::lock_guard lock(error_mutex_);
    errors_.push_back(std::move(error));
  }
  if (is_abandoned_)
    print_errors_of("an async_handler threw after its queue was destroyed",
                    [this] { deliver_errors(); });
}

void Lane::deliver_errors() {
  std::unique_lock lock(error_mutex_);
  collect_errors();
  std::vector<std::exception_ptr> errors = std::exchange(errors_, {});
  lock.unlock();

  if (errors.empty())
    return;
  if (!on_error_)
    handle_by_default(errors);
  on_error_(Handles::wrap<sycl::exception_list>(std::move(errors)));
}

void Lane::abandon() {
  is_abandoned_ = true;
  deliver_errors();
}

} // namespace scythe::runtime
