#include "backends/level_zero/foreign_event.hpp"

#include "backends/level_zero/session.hpp"

namespace scythe::backend::level_zero {
namespace {

/// How long a wait may keep `let_go` waiting.
constexpr std::uint64_t slice_nanoseconds = 10'000'000;

} // namespace

void ForeignEvent::look(std::uint64_t nanoseconds, ze_result_t &failure) {
  if (state_ != State::pending)
    return;
  ze_result_t result = ZE_RESULT_SUCCESS;
  if (!Session::has_exited())
    result = nanoseconds != 0 ? ze().EventHostSynchronize.attempt(handle, nanoseconds)
                              : ze().EventQueryStatus.attempt(handle);
  if (result != ZE_RESULT_NOT_READY && state_.exchange(State::complete) == State::pending)
    failure = result;
}

ForeignEvent::State ForeignEvent::wait(std::uint64_t nanoseconds, ze_result_t &failure) {
  do {
    const std::uint64_t slice = std::min(nanoseconds, slice_nanoseconds);
    nanoseconds -= slice;
    std::unique_lock gate(gate_);
    const std::shared_lock lock(mutex_);
    gate.unlock();
    look(slice, failure);
  } while (state_ == State::pending && nanoseconds != 0);
  return state_;
}

void ForeignEvent::let_go(const std::function<void(std::shared_ptr<void>)> &relay) {
  const std::lock_guard gate(gate_);
  const std::lock_guard lock(mutex_);
  ze_result_t ignored = ZE_RESULT_SUCCESS;
  look(0, ignored);
  if (state_ == State::pending && relay) {
    relay(owner_);
    state_ = State::relayed;
  } else {
    state_ = State::complete;
  }
  owner_.reset();
}

} // namespace scythe::backend::level_zero
