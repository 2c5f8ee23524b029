#pragma once

#include "backends/cuda/context.hpp"

#include <map>

namespace scythe::backend::cuda {

/// The events that a user has been given for one stream's tickets. Nothing says when the user is
/// done with one, so none is destroyed before the stream: an old one is recorded again instead.
class NativeEvents {
public:
  /// Works in the current context.
  EventHandle event_for(StreamHandle stream, Ticket ticket);
  void adopt(Ticket ticket, EventHandle event);

private:
  static constexpr std::size_t kept_as_they_are = 1024;

  std::mutex mutex_;
  std::map<Ticket, OwnedEvent> own_;
  std::map<Ticket, EventHandle> adopted_;
};

} // namespace scythe::backend::cuda
