#include "backends/cuda/native_events.hpp"

namespace scythe::backend::cuda {

EventHandle NativeEvents::event_for(StreamHandle stream, Ticket ticket) {
  const std::lock_guard lock(mutex_);
  if (const auto known = adopted_.find(ticket); known != adopted_.end())
    return known->second;
  if (const auto known = own_.find(ticket); known != own_.end())
    return known->second.get();

  if (own_.size() < kept_as_they_are ||
      driver().event_query(own_.begin()->second.get()) != Result::success)
    return (own_[ticket] = record_event(stream, 0)).get();

  check(driver().event_record(own_.begin()->second.get(), stream), "record an event");
  auto oldest = own_.extract(own_.begin());
  oldest.key() = ticket;
  return own_.insert(std::move(oldest)).position->second.get();
}

void NativeEvents::adopt(Ticket ticket, EventHandle event) {
  const std::lock_guard lock(mutex_);
  adopted_.emplace(ticket, event);
}

} // namespace scythe::backend::cuda
