#include "runtime/api/handles.hpp"
#include "runtime/devices/platform.hpp"
#include "runtime/errors.hpp"
#include "runtime/graph/lane.hpp"

#include <sycl/device.hpp>

using namespace scythe::runtime;

SCYTHE_BEGIN_SYCL
namespace {

Command *command_of(const Event &event) {
  return event.source ? event.source->as_command() : nullptr;
}

Lane *lane_of(const Event &event) { return event.source ? event.source->lane() : nullptr; }

std::uint64_t time_of(const event &subject, Command::Moment moment) {
  Command *command = command_of(Handles::from_public(subject));
  if (command == nullptr || !command->has_times())
    fail(errc::invalid, "the event has no times; give its queue property::queue::enable_profiling, "
                        "and finalize any graph with property::graph::enable_profiling");
  return command->time_of(moment);
}

} // namespace

event::event() noexcept {
  static std::atomic<std::uint64_t> made = 0;
  ticket_ = made.fetch_add(1, std::memory_order_relaxed) + 1;
}

backend event::get_backend() const noexcept {
  const Lane *lane = lane_of(Handles::from_public(*this));
  return lane != nullptr ? lane->device().platform().backend() : device().get_backend();
}

std::vector<event> event::get_wait_list() const {
  std::vector<event> events;
  if (Command *command = command_of(Handles::from_public(*this)))
    for (Event &dependency : command->pending_dependencies())
      if (!dependency.is_complete())
        events.push_back(Handles::to_public(std::move(dependency)));
  return events;
}

void event::wait() const {
  if (source_)
    source_->wait(ticket_);
}

void event::wait_and_throw() const {
  wait();
  if (Lane *lane = lane_of(Handles::from_public(*this)))
    for (const auto &each : lanes_leading_to(*lane))
      each->deliver_errors();
}

void event::wait(const std::vector<event> &events) {
  for (const event &each : events)
    each.wait();
}

void event::wait_and_throw(const std::vector<event> &events) {
  wait(events);
  for (const event &each : events)
    each.wait_and_throw();
}

info::event_command_status info::event::command_execution_status::of(const sycl::event &subject) {
  const Event event = Handles::from_public(subject);
  if (event.is_complete())
    return event_command_status::complete;
  const Command *command = command_of(event);
  return command != nullptr && command->is_running() ? event_command_status::running
                                                     : event_command_status::submitted;
}

std::uint64_t info::event_profiling::command_submit::of(const sycl::event &subject) {
  return time_of(subject, Command::Moment::submit);
}

std::uint64_t info::event_profiling::command_start::of(const sycl::event &subject) {
  return time_of(subject, Command::Moment::start);
}

std::uint64_t info::event_profiling::command_end::of(const sycl::event &subject) {
  return time_of(subject, Command::Moment::end);
}

SCYTHE_END_SYCL
