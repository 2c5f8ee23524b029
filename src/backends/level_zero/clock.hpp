// Turns the readings of a device's timer into the host's time.
#pragma once

#include "backends/level_zero/loader.hpp"

#include <mutex>
#include <optional>

namespace scythe::backend::level_zero {

class Clock {
public:
  /// One moment on both scales.
  struct Anchor {
    std::uint64_t ticks;
    std::uint64_t nanoseconds;
  };

  explicit Clock(ze_device_handle_t device);

  /// A moment that is not long past, because timers drift and wrap around.
  Anchor recent_anchor();
  /// For a reading that was taken after the anchor.
  std::uint64_t nanoseconds_at(std::uint64_t ticks, Anchor anchor) const;

private:
  const ze_device_handle_t device_;
  double nanoseconds_per_tick_;
  std::uint64_t valid_bits_;
  std::mutex mutex_;
  std::optional<Anchor> anchor_;
};

} // namespace scythe::backend::level_zero
