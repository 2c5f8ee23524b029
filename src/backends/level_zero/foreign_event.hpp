// An event that the user made.
//
// The host waits for it for as long as it may. A device could not be made to stop, and the user may
// destroy the event once it has been signalled and SYCL's has gone.
#pragma once

#include "backends/level_zero/loader.hpp"

#include <atomic>
#include <functional>
#include <shared_mutex>

namespace scythe::backend::level_zero {

class ForeignEvent {
public:
  enum class State { pending, complete, relayed };

  /// `owner` destroys the event, if that is ours to do.
  ForeignEvent(ze_event_handle_t handle, std::shared_ptr<void> owner)
      : handle(handle), owner_(std::move(owner)) {}

  /// Waits at most that long. A failure completes it, and is returned once in `failure`.
  State wait(std::uint64_t nanoseconds, ze_result_t &failure);
  /// Never names the event again. If it is pending, first gives its owner to `relay`, if any.
  void let_go(const std::function<void(std::shared_ptr<void>)> &relay);

  const ze_event_handle_t handle;

private:
  void look(std::uint64_t nanoseconds, ze_result_t &failure);

  /// Holds back new waits, so that they cannot starve `let_go`.
  std::mutex gate_;
  /// Shared by the calls that name the event.
  std::shared_mutex mutex_;
  std::atomic<State> state_ = State::pending;
  std::shared_ptr<void> owner_;
};

} // namespace scythe::backend::level_zero
