#include "backends/level_zero/stream.hpp"

#include "backends/level_zero/transfer.hpp"

#include <utility>

namespace scythe::backend::level_zero {
namespace {

/// With so many commands in flight, a submission looks for some that have completed.
constexpr std::size_t sweep_interval = 64;
constexpr std::size_t timer_slots_per_block = 512;
/// How long a query waits for a marker, which is made just before it and so is never yet complete.
constexpr std::uint64_t marker_grace = 1'000'000;

class TimerReading final : public Timestamp {
public:
  TimerReading(Stream &stream, Ticket ticket, std::shared_ptr<std::uint64_t> ticks,
               const Clock &clock, Clock::Anchor anchor)
      : stream_(stream), ticket_(ticket), ticks_(std::move(ticks)), clock_(clock), anchor_(anchor) {
  }

  std::uint64_t nanoseconds() override {
    stream_.wait(ticket_);
    return clock_.nanoseconds_at(*ticks_, anchor_);
  }

private:
  Stream &stream_;
  Ticket ticket_;
  std::shared_ptr<std::uint64_t> ticks_;
  const Clock &clock_;
  Clock::Anchor anchor_;
};

} // namespace

ZeStream::ZeStream(Device &device, Session &session, Clock &clock, Priority priority,
                   std::unique_ptr<Channel> channel)
    : session_(session), clock_(clock), priority_(priority), channel_(std::move(channel)),
      outboxes_(device) {
  session_.enrol(*this, true);
}

void ZeStream::close() noexcept {
  wait(submitted_);
  const Lock lock(mutex_);
  channel_.reset();
  is_shared_ = false;
  shown_.clear();
  for (void *block : std::exchange(timer_blocks_, {}))
    session_.free(block);
}

Channel &ZeStream::channel() {
  if (!channel_)
    channel_ = make_immediate_channel(session_, priority_);
  return *channel_;
}

Ticket ZeStream::submit(const std::function<void(ze_command_list_handle_t)> &append,
                        std::shared_ptr<void> needs) {
  Lock lock(mutex_);
  return submit(lock, append, std::move(needs));
}

Ticket ZeStream::submit(Lock &lock, const std::function<void(ze_command_list_handle_t)> &append,
                        std::shared_ptr<void> needs) {
  Event event = session_.take_event();
  ze_command_list_handle_t list = channel().begin();
  if (is_shared_ && append)
    ze().CommandListAppendBarrier(list, nullptr, 0, nullptr);
  if (append)
    append(list);
  ze().CommandListAppendBarrier(list, event.get(), 0, nullptr);
  channel_->end();

  const Ticket ticket = submitted_ + 1;
  pending_.push_back({ticket, std::move(event), std::move(needs)});
  outboxes_.claim(ticket);
  submitted_ = ticket;
  const Ticket overdue = outboxes_.overdue();
  const std::size_t in_flight = pending_.size();
  lock.unlock();

  wait(overdue);
  if (in_flight % sweep_interval == 0)
    await(ticket - in_flight / 2, 0);
  return ticket;
}

Ticket ZeStream::launch(const Launch &launch) {
  return submit([&](ze_command_list_handle_t list) {
    ZeKernel::of(*launch.kernel).append(list, launch, outboxes_, reports_);
  });
}

Ticket ZeStream::copy_rows(const RowCopy &copy) {
  return submit([&](ze_command_list_handle_t list) { append_copy(list, copy); });
}

Ticket ZeStream::fill_rows(const RowFill &fill) {
  const auto pattern =
      std::make_shared<std::vector<std::byte>>(fill.pattern.begin(), fill.pattern.end());
  RowFill kept = fill;
  kept.pattern = *pattern;
  return submit(
      [&](ze_command_list_handle_t list) { append_fill(list, kept, session_.max_pattern_bytes); },
      pattern);
}

Ticket ZeStream::prefetch(const void *address, std::size_t bytes) {
  // A driver may refuse the hint for memory that is not shared.
  return submit([&](ze_command_list_handle_t list) {
    ze().CommandListAppendMemoryPrefetch.attempt(list, address, bytes);
  });
}

std::shared_ptr<std::uint64_t> ZeStream::take_timer_slot() {
  const std::lock_guard lock(timer_mutex_);
  if (timer_slots_.empty()) {
    auto *block = static_cast<std::uint64_t *>(session_.allocate(
        MemoryKind::host, timer_slots_per_block * sizeof(std::uint64_t), sizeof(std::uint64_t)));
    if (block == nullptr)
      throw Error(Error::Kind::memory_allocation, "there is no room for a command's times");
    timer_blocks_.push_back(block);
    for (std::uint64_t &slot : std::span(block, timer_slots_per_block))
      timer_slots_.push_back(&slot);
  }
  std::uint64_t *slot = timer_slots_.back();
  timer_slots_.pop_back();
  return {slot, [this](std::uint64_t *unused) {
            const std::lock_guard returning(timer_mutex_);
            timer_slots_.push_back(unused);
          }};
}

std::unique_ptr<Timestamp> ZeStream::timestamp() {
  const Clock::Anchor anchor = clock_.recent_anchor();
  const auto ticks = std::make_shared<std::uint64_t>(anchor.ticks);
  std::shared_ptr<std::uint64_t> slot = take_timer_slot();
  std::uint64_t *place = slot.get();
  // The slot is read as its command retires, because the reading may outlive the context.
  std::shared_ptr<void> reader(place, [ticks, slot = std::move(slot)](void *) { *ticks = *slot; });
  const Ticket ticket = submit(
      [&](ze_command_list_handle_t list) {
        ze().CommandListAppendWriteGlobalTimestamp(list, place, nullptr, 0, nullptr);
      },
      std::move(reader));
  return std::make_unique<TimerReading>(*this, ticket, ticks, clock_, anchor);
}

bool ZeStream::order_after(Stream &other, Ticket ticket) {
  auto *source = dynamic_cast<ZeStream *>(&other);
  if (source == nullptr || source->foreign_ || !session_.shares_context_with(source->session_))
    return false;
  if (const Event event = source != this ? source->event_of(ticket) : nullptr)
    submit(
        [&](ze_command_list_handle_t list) {
          ze_event_handle_t handle = event.get();
          ze().CommandListAppendWaitOnEvents(list, 1, &handle);
        },
        event);
  return true;
}

Event ZeStream::event_of(Ticket ticket) {
  const Lock lock(mutex_);
  return ticket > completed_ ? pending_[ticket - pending_.front().ticket].event : nullptr;
}

bool ZeStream::is_complete(Ticket ticket) {
  const bool is_lone_marker = ticket == marker_ && ticket != 0 && await(ticket - 1, 0);
  return await(ticket, is_lone_marker ? marker_grace : 0);
}

bool ZeStream::await(Ticket ticket, std::uint64_t nanoseconds) {
  if (ticket <= completed_)
    return true;
  ze_result_t outcome = ZE_RESULT_SUCCESS;
  using State = ForeignEvent::State;
  const State state = foreign_ ? foreign_->wait(nanoseconds, outcome) : State::relayed;
  if (state == State::pending)
    return false;
  if (const Event event = state == State::relayed ? event_of(ticket) : nullptr) {
    outcome = nanoseconds != 0 ? ze().EventHostSynchronize.attempt(event.get(), nanoseconds)
                               : ze().EventQueryStatus.attempt(event.get());
    if (outcome == ZE_RESULT_NOT_READY)
      return false;
  }
  retire(ticket, outcome);
  return true;
}

void ZeStream::retire(Ticket ticket, ze_result_t outcome) {
  const Lock lock(mutex_);
  if (outcome != ZE_RESULT_SUCCESS && !std::exchange(has_failed_, true))
    errors_.emplace_back(Error::Kind::kernel,
                         "a command failed on the Level Zero device with " + name_of(outcome));
  for (; !pending_.empty() && pending_.front().ticket <= ticket; pending_.pop_front())
    channel_->retire();
  outboxes_.collect(ticket, errors_);
  completed_ = std::max(completed_.load(), ticket);
}

std::vector<Error> ZeStream::take_errors() {
  await(submitted_, 0);
  const Lock lock(mutex_);
  reports_.move_to(errors_);
  return std::exchange(errors_, {});
}

NativeHandle ZeStream::share() {
  const Lock lock(mutex_);
  is_shared_ = true;
  return channel().handle();
}

Ticket ZeStream::count_native_work() {
  Lock lock(mutex_);
  return is_shared_ ? marker_ = submit(lock, nullptr, nullptr) : submitted_.load();
}

ze_event_handle_t ZeStream::event_for(Ticket ticket) {
  if (foreign_)
    return foreign_->handle;
  const Event event = event_of(ticket);
  const Lock lock(mutex_);
  if (event)
    shown_.emplace(ticket, event);
  const auto shown = shown_.find(ticket);
  return shown != shown_.end() ? shown->second.get() : session_.completed_event();
}

Ticket ZeStream::adopt_event(ze_event_handle_t event, std::shared_ptr<void> owner) {
  foreign_ = std::make_unique<ForeignEvent>(event, std::move(owner));
  // It does not count as submitted, because nothing need wait for an event that may never come.
  return 1;
}

void ZeStream::relay_event() {
  // This is the stream's first command, so it takes over the event's ticket.
  foreign_->let_go([&](std::shared_ptr<void> owner) {
    ze_event_handle_t handle = foreign_->handle;
    submit(
        [&](ze_command_list_handle_t list) {
          ze().CommandListAppendWaitOnEvents(list, 1, &handle);
        },
        std::move(owner));
  });
}

void ZeStream::let_go() {
  if (foreign_)
    return foreign_->let_go(nullptr);
  // Commands that were held back may be arriving meanwhile.
  Lock lock(mutex_);
  while (!pending_.empty()) {
    lock.unlock();
    wait(submitted_);
    lock.lock();
  }
  channel_.reset();
  is_shared_ = false;
}

} // namespace scythe::backend::level_zero
