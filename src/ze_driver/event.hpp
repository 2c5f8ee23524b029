// Events and fences. They live on the host, where engines set them and wait for them.
#pragma once

#include "ze_driver/api.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>

namespace scythe::ze {

/// Waits as Level Zero's timeouts ask. False if the time ran out.
bool wait_for(std::condition_variable &change, std::unique_lock<std::mutex> &lock,
              std::uint64_t nanoseconds, const auto &is_over) {
  constexpr std::uint64_t for_ever = INT64_MAX / 2;
  if (nanoseconds < for_ever)
    return is_over() || (nanoseconds != 0 &&
                         change.wait_for(lock, std::chrono::nanoseconds(nanoseconds), is_over));
  change.wait(lock, is_over);
  return true;
}

class Signal {
public:
  /// `outcome` is what a wait will return. The times are those of the command that sets it.
  void set(ze_result_t outcome, std::uint64_t start, std::uint64_t end);
  void reset() { state_ = ZE_RESULT_NOT_READY; }

  ze_result_t state() const { return state_; }
  ze_result_t wait(std::uint64_t nanoseconds);
  /// Returns false, without waiting further, once `is_abandoned` has been set by `abandon`.
  bool wait_unless(const std::atomic<bool> &is_abandoned);
  static void abandon(std::atomic<bool> &is_abandoned);

  ze_kernel_timestamp_result_t times();

private:
  std::atomic<ze_result_t> state_ = ZE_RESULT_NOT_READY;
  ze_kernel_timestamp_data_t times_{};
};

struct Event : Signal {
  using Handle = ze_event_handle_t;
};

struct Fence : Signal {
  using Handle = ze_fence_handle_t;
};

} // namespace scythe::ze
