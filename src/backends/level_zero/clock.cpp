#include "backends/level_zero/clock.hpp"

#include <chrono>
#include <cmath>

namespace scythe::backend::level_zero {
namespace {

constexpr std::uint64_t anchor_lifetime = 10'000'000'000;

std::uint64_t host_time() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace

Clock::Clock(ze_device_handle_t device) : device_(device) {
  // In this form the resolution is a frequency, which is the more exact.
  auto properties = blank<ze_device_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2);
  ze().DeviceGetProperties(device, &properties);
  nanoseconds_per_tick_ = 1e9 / std::max<std::uint64_t>(properties.timerResolution, 1);
  valid_bits_ = UINT64_MAX >> (64 - std::clamp(properties.timestampValidBits, 1U, 64U));
}

Clock::Anchor Clock::recent_anchor() {
  const std::lock_guard lock(mutex_);
  const std::uint64_t before = host_time();
  if (anchor_ && before < anchor_->nanoseconds + anchor_lifetime)
    return *anchor_;
  Anchor fresh{};
  ze().DeviceGetGlobalTimestamps(device_, &fresh.nanoseconds, &fresh.ticks);
  // The driver may mean another of the host's clocks.
  fresh.nanoseconds = std::clamp(fresh.nanoseconds, before, host_time());
  if (anchor_)
    fresh.nanoseconds = std::max(fresh.nanoseconds, nanoseconds_at(fresh.ticks, *anchor_));
  return anchor_.emplace(fresh);
}

std::uint64_t Clock::nanoseconds_at(std::uint64_t ticks, Anchor anchor) const {
  return anchor.nanoseconds +
         std::llround(((ticks - anchor.ticks) & valid_bits_) * nanoseconds_per_tick_);
}

} // namespace scythe::backend::level_zero
