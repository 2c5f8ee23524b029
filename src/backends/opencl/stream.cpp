#include "backends/opencl/stream.hpp"

#include "backends/opencl/kernel.hpp"
#include "backends/opencl/transfer.hpp"

#include <chrono>

namespace scythe::backend::opencl {
namespace {

/// With this many events pending, each new command looks for those that can go.
constexpr std::size_t max_unchecked = 32;
constexpr std::size_t max_shown = 64;

std::uint64_t host_nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Negative if its command failed, and positive until that has ended.
cl_int status_of(const Event &event) {
  return ask<cl_int>(api().clGetEventInfo, event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS);
}

void wait_for(const Event &event) {
  cl_event handle = event.get();
  api().clWaitForEvents(1, &handle);
}

class Marker final : public Timestamp {
public:
  Marker(Context &context, Event event, std::uint64_t enqueued_at)
      : context_(context), event_(std::move(event)), enqueued_at_(enqueued_at) {}

  std::uint64_t nanoseconds() override {
    wait_for(event_);
    const auto time = [&](cl_profiling_info which) {
      return ask<cl_ulong>(api().clGetEventProfilingInfo, event_.get(), which);
    };
    const std::uint64_t end = time(CL_PROFILING_COMMAND_END);
    if (end == 0)
      throw Error(Error::Kind::invalid,
                  "the OpenCL queue was made without CL_QUEUE_PROFILING_ENABLE");
    // One offset serves every marker, so that differences are the device's own.
    std::uint64_t unknown = 0;
    context_.clock_offset.compare_exchange_strong(unknown,
                                                  enqueued_at_ - time(CL_PROFILING_COMMAND_QUEUED));
    return std::max(end + context_.clock_offset, enqueued_at_);
  }

private:
  Context &context_;
  Event event_;
  std::uint64_t enqueued_at_;
};

} // namespace

Event make_completed_event(const Context &context) {
  Event event(create("make an event", api().clCreateUserEvent, context.handle()));
  check(api().clSetUserEventStatus(event.get(), CL_COMPLETE), "complete an event");
  return event;
}

Queue QueueStream::make_queue(const Context &context, Priority priority) {
  cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0, 0, 0};
  if (priority != Priority::normal &&
      has_word(ask_text(api().clGetDeviceInfo, context.device, CL_DEVICE_EXTENSIONS),
               "cl_khr_priority_hints")) {
    properties[2] = CL_QUEUE_PRIORITY_KHR;
    properties[3] =
        priority == Priority::high ? CL_QUEUE_PRIORITY_HIGH_KHR : CL_QUEUE_PRIORITY_LOW_KHR;
  }
  return Queue(create("make a queue", api().clCreateCommandQueueWithProperties, context.handle(),
                      context.device, +properties));
}

QueueStream::QueueStream(Device &device, Context &context, Queue queue)
    : context_(context), commands_(std::in_place, context, std::move(queue)), outboxes_(device) {}

QueueStream::~QueueStream() {
  if (!pending_.empty())
    wait(pending_.back().ticket);
}

Ticket QueueStream::submit(const std::function<void(Commands &)> &enqueue) {
  const std::lock_guard lock(mutex_);
  return submit_locked(enqueue);
}

Ticket QueueStream::submit_locked(const std::function<void(Commands &)> &enqueue) {
  if (!commands_)
    commands_.emplace(context_, make_queue(context_));
  if (pending_.size() >= max_unchecked)
    retire_locked();
  try {
    enqueue(*commands_);
  } catch (...) {
    // Its first commands may be reading what it staged.
    if (!commands_->staged.empty() && commands_->last())
      wait_for(commands_->last());
    commands_->staged.clear();
    throw;
  }
  pending_.push_back({++submitted_, commands_->last(), std::exchange(commands_->staged, {})});
  api().clFlush(commands_->queue());
  return submitted_;
}

Ticket QueueStream::launch(const Launch &launch) {
  std::unique_lock lock(mutex_);
  while (const Ticket overdue = outboxes_.overdue()) {
    lock.unlock();
    wait(overdue);
    lock.lock();
  }
  return submit_locked([&](Commands &commands) {
    Launcher::of(*launch.kernel).enqueue(commands, launch, outboxes_);
    outboxes_.claim(submitted_ + 1);
  });
}

Ticket QueueStream::copy_rows(const RowCopy &copy) {
  return submit([&](Commands &commands) { enqueue_copy(commands, copy); });
}

Ticket QueueStream::fill_rows(const RowFill &fill) {
  return submit([&](Commands &commands) { enqueue_fill(commands, fill); });
}

// Drivers move shared memory when a kernel starts, and not all of them can do it sooner.
Ticket QueueStream::prefetch(const void *, std::size_t) { return submit(&Commands::add_marker); }

std::unique_ptr<Timestamp> QueueStream::timestamp() {
  const std::lock_guard lock(mutex_);
  const std::uint64_t now = host_nanoseconds();
  submit_locked(&Commands::add_marker);
  return std::make_unique<Marker>(context_, commands_->last(), now);
}

bool QueueStream::order_after(Stream &other, Ticket ticket) {
  auto *source = dynamic_cast<QueueStream *>(&other);
  if (!source || source->context_.handle() != context_.handle())
    return false;
  if (const Event event = source == this ? Event() : source->event_of(ticket)) {
    cl_event handle = event.get();
    submit([&](Commands &commands) {
      check(api().clEnqueueBarrierWithWaitList(commands.queue(), 1, &handle, nullptr),
            "order two queues");
      commands.add_marker();
    });
  }
  return true;
}

Event QueueStream::event_of(Ticket ticket) {
  const std::lock_guard lock(mutex_);
  if (ticket == adopted_.ticket)
    return adopted_.event;
  const auto found = std::ranges::lower_bound(pending_, ticket, {}, &Pending::ticket);
  return found != pending_.end() && found->ticket == ticket ? found->event : Event();
}

void QueueStream::retire_locked() {
  for (; !pending_.empty(); pending_.pop_front()) {
    const cl_int status = status_of(pending_.front().event);
    if (status > CL_COMPLETE)
      return;
    if (status != CL_COMPLETE)
      errors_.emplace_back(Error::Kind::kernel,
                           "a command failed on an OpenCL device: " + describe(status));
    outboxes_.collect(pending_.front().ticket, errors_);
  }
}

bool QueueStream::is_complete(Ticket ticket) {
  const std::lock_guard lock(mutex_);
  if (ticket == adopted_.ticket)
    return !adopted_.event || status_of(adopted_.event) <= CL_COMPLETE;
  retire_locked();
  return pending_.empty() || pending_.front().ticket > ticket;
}

void QueueStream::wait(Ticket ticket) {
  // A driver may mark an earlier event complete a moment after a later one.
  do {
    if (const Event event = event_of(ticket))
      wait_for(event);
  } while (!is_complete(ticket));
}

std::vector<Error> QueueStream::take_errors() {
  const std::lock_guard lock(mutex_);
  retire_locked();
  return std::exchange(errors_, {});
}

cl_command_queue QueueStream::handle() {
  const std::lock_guard lock(mutex_);
  return commands_ ? commands_->queue() : nullptr;
}

Ticket QueueStream::count_native_work() {
  const std::lock_guard lock(mutex_);
  if (commands_)
    return submit_locked(&Commands::add_marker);
  return pending_.empty() ? 0 : submitted_;
}

cl_event QueueStream::event_for(Ticket ticket) {
  Event event = event_of(ticket);
  if (!event)
    event = make_completed_event(context_);
  const std::lock_guard lock(mutex_);
  if (ticket == adopted_.ticket && adopted_.event)
    return event.get();
  if (shown_.size() == max_shown)
    shown_.pop_front();
  return shown_.emplace_back(std::move(event)).get();
}

Ticket QueueStream::adopt_event(cl_event event) {
  const std::lock_guard lock(mutex_);
  adopted_ = {++submitted_, Event::share(event), {}};
  commands_.reset();
  return submitted_;
}

void QueueStream::let_go() {
  const std::lock_guard lock(mutex_);
  commands_.reset();
  shown_.clear();
  if (adopted_.event && status_of(adopted_.event) <= CL_COMPLETE)
    adopted_.event = {};
}

} // namespace scythe::backend::opencl
