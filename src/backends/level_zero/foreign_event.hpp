// An event that the user made.
//
// Only the host ever waits for it. A device could not be made to stop, and the user may destroy the
// event once it has been signalled and SYCL's has gone.
#pragma once

#include "backends/level_zero/loader.hpp"

#include <atomic>
#include <shared_mutex>

namespace scythe::backend::level_zero {

class ForeignEvent {
public:
  /// `owner` destroys the event, or is null.
  ForeignEvent(ze_event_handle_t handle, std::shared_ptr<void> owner)
      : handle(handle), owner_(std::move(owner)) {}

  /// Whether it was signalled within that time. A failure counts, and is returned once in
  /// `failure`.
  bool wait(std::uint64_t nanoseconds, ze_result_t &failure);
  /// As soon as it has been signalled, stops using it.
  void let_go();

  const ze_event_handle_t handle;

private:
  void drop_if_done();

  /// Shared by the calls that name the event.
  std::shared_mutex mutex_;
  std::atomic<bool> is_complete_ = false;
  std::atomic<bool> is_let_go_ = false;
  std::shared_ptr<void> owner_;
};

} // namespace scythe::backend::level_zero
