// Level Zero's commands may overlap, so each of a stream's ends in a barrier, with its own event.
#pragma once

#include "backends/level_zero/channel.hpp"
#include "backends/level_zero/clock.hpp"
#include "backends/level_zero/foreign_event.hpp"
#include "backends/level_zero/kernel.hpp"

#include <functional>

namespace scythe::backend::level_zero {

class ZeStream final : public Stream, Resource {
public:
  /// Without a channel, it makes an immediate one when it first needs one.
  ZeStream(Device &device, Session &session, Clock &clock, Priority priority,
           std::unique_ptr<Channel> channel = nullptr);
  ~ZeStream() override { session_.withdraw(*this); }

  Ticket launch(const Launch &launch) override;
  Ticket copy_rows(const RowCopy &copy) override;
  Ticket fill_rows(const RowFill &fill) override;
  Ticket prefetch(const void *address, std::size_t bytes) override;
  std::unique_ptr<Timestamp> timestamp() override;

  bool order_after(Stream &other, Ticket ticket) override;
  bool is_complete(Ticket ticket) override;
  void wait(Ticket ticket) override { await(ticket, UINT64_MAX); }
  std::vector<Error> take_errors() override;

  /// Makes one command of what `append` puts on a list. `needs` is held until that has completed.
  Ticket submit(const std::function<void(ze_command_list_handle_t)> &append,
                std::shared_ptr<void> needs = nullptr);

  // As in `Interop`.
  NativeHandle share();
  Ticket count_native_work();
  ze_event_handle_t event_for(Ticket ticket);
  Ticket adopt_event(ze_event_handle_t event, std::shared_ptr<void> owner);
  void relay_event();
  void let_go();

private:
  struct Pending {
    Ticket ticket;
    Event event;
    std::shared_ptr<void> needs;
  };
  using Lock = std::unique_lock<std::mutex>;

  bool becomes_idle(std::uint64_t nanoseconds) override { return await(submitted_, nanoseconds); }
  void close() noexcept override;

  Channel &channel();
  Ticket submit(Lock &lock, const std::function<void(ze_command_list_handle_t)> &append,
                std::shared_ptr<void> needs);
  /// Null once it is known to have completed.
  Event event_of(Ticket ticket);
  bool await(Ticket ticket, std::uint64_t nanoseconds);
  void retire(Ticket ticket, ze_result_t outcome);
  std::shared_ptr<std::uint64_t> take_timer_slot();

  Session &session_;
  Clock &clock_;
  const Priority priority_;
  std::atomic<Ticket> submitted_ = 0;
  std::atomic<Ticket> completed_ = 0;
  /// The latest command that stands for nothing but the user's own work.
  std::atomic<Ticket> marker_ = 0;
  std::unique_ptr<ForeignEvent> foreign_;
  Reports reports_;

  std::mutex mutex_;
  std::unique_ptr<Channel> channel_;
  /// Whether the user may be putting work on the channel.
  bool is_shared_ = false;
  std::deque<Pending> pending_;
  /// The events that the user has been given.
  std::map<Ticket, Event> shown_;
  spirv::Outboxes outboxes_;
  std::vector<Error> errors_;
  bool has_failed_ = false;

  std::mutex timer_mutex_;
  std::vector<void *> timer_blocks_;
  std::vector<std::uint64_t *> timer_slots_;
};

} // namespace scythe::backend::level_zero
