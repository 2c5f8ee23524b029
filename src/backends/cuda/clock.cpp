#include "backends/cuda/clock.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace scythe::backend::cuda {

struct Clock::Anchor {
  OwnedEvent event;
  std::uint64_t nanoseconds;

  /// Waits for `later`.
  std::uint64_t time_of(EventHandle later) const {
    float milliseconds = 0;
    check(driver().event_wait(later), "wait for an event");
    check(driver().event_elapsed(&milliseconds, event.get(), later), "time an event");
    return nanoseconds + std::llround(milliseconds * 1e6);
  }
};

namespace {

/// A `float` resolves this much time to a tenth of a microsecond.
constexpr std::uint64_t anchor_lifetime = 1'000'000'000;

std::uint64_t host_time() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class EventTime final : public Timestamp {
public:
  EventTime(Context &context, std::shared_ptr<const Clock::Anchor> anchor, StreamHandle stream)
      : context_(context), anchor_(std::move(anchor)), event_(record_event(stream, 0)) {}

  std::uint64_t nanoseconds() override {
    context_.enter();
    return anchor_->time_of(event_.get());
  }

private:
  Context &context_;
  std::shared_ptr<const Clock::Anchor> anchor_;
  OwnedEvent event_;
};

} // namespace

std::unique_ptr<Timestamp> Clock::stamp(StreamHandle stream) {
  context_.enter();
  return std::make_unique<EventTime>(context_, recent_anchor(), stream);
}

std::shared_ptr<const Clock::Anchor> Clock::recent_anchor() {
  const std::lock_guard lock(mutex_);
  if (anchor_ && host_time() < anchor_->nanoseconds + anchor_lifetime)
    return anchor_;
  if (!idle_stream_)
    idle_stream_ = create_stream();
  OwnedEvent event = record_event(idle_stream_.get(), 0);
  check(driver().event_wait(event.get()), "wait for an event");
  // The two clocks drift apart, and time must not run backwards from one anchor to the next.
  const std::uint64_t time = std::max(host_time(), anchor_ ? anchor_->time_of(event.get()) : 0);
  anchor_ = std::make_shared<Anchor>(std::move(event), time);
  return anchor_;
}

} // namespace scythe::backend::cuda
