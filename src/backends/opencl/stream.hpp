#pragma once

#include "backends/opencl/commands.hpp"
#include "backends/spirv/outboxes.hpp"

#include <deque>
#include <functional>
#include <optional>

namespace scythe::backend::opencl {

/// A command queue, and an event for each ticket that has yet to complete.
class QueueStream final : public Stream {
public:
  QueueStream(Device &device, Context &context, Queue queue);
  ~QueueStream() override;

  static Queue make_queue(const Context &context, Priority priority = Priority::normal);

  Ticket launch(const Launch &launch) override;
  Ticket copy_rows(const RowCopy &copy) override;
  Ticket fill_rows(const RowFill &fill) override;
  Ticket prefetch(const void *address, std::size_t bytes) override;
  std::unique_ptr<Timestamp> timestamp() override;
  bool order_after(Stream &other, Ticket ticket) override;
  bool is_complete(Ticket ticket) override;
  void wait(Ticket ticket) override;
  std::vector<Error> take_errors() override;

  /// `enqueue` adds at least one command.
  Ticket submit(const std::function<void(Commands &)> &enqueue);

  // As `Interop` describes them.
  cl_command_queue handle();
  Ticket count_native_work();
  cl_event event_for(Ticket ticket);
  Ticket adopt_event(cl_event event);
  void let_go();

private:
  struct Pending {
    Ticket ticket;
    Event event;
    std::vector<std::byte> staged;
  };

  Ticket submit_locked(const std::function<void(Commands &)> &enqueue);
  /// Null if it is known to be complete.
  Event event_of(Ticket ticket);
  /// Takes note of the commands that have ended.
  void retire_locked();

  Context &context_;
  std::mutex mutex_;
  /// Empty once the stream has let go of an adopted queue.
  std::optional<Commands> commands_;
  Ticket submitted_ = 0;
  std::deque<Pending> pending_;
  /// It is on no queue, so later tickets do not imply it.
  Pending adopted_{};
  /// What `event_for` returned lately, for the caller to retain.
  std::deque<Event> shown_;
  spirv::Outboxes outboxes_;
  std::vector<Error> errors_;
};

/// A user event of that context.
Event make_completed_event(const Context &context);

} // namespace scythe::backend::opencl
