// The completion of a command, whether it went straight to a stream or into the graph.
#pragma once

#include "runtime/backend.hpp"

namespace scythe::runtime {

class Command;
class Lane;
class Node;

using backend::Ticket;

/// A `Lane`, which has an event for each ticket, or a `Command` or a `Node`, which is one event.
class EventSource {
public:
  virtual ~EventSource() = default;

  virtual bool is_complete(Ticket ticket) = 0;
  virtual void wait(Ticket ticket) = 0;

  /// The lane that it was submitted to. Null for the runtime's own host work.
  virtual Lane *lane() = 0;
  virtual Command *as_command() { return nullptr; }
  virtual Node *as_node() { return nullptr; }
};

/// One without a source is complete.
struct Event {
  std::shared_ptr<EventSource> source;
  Ticket ticket = 0;

  bool is_complete() const { return !source || source->is_complete(ticket); }
  void wait() const {
    if (source)
      source->wait(ticket);
  }
};

using Events = std::vector<Event>;

} // namespace scythe::runtime
