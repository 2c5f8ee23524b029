#include "backends/level_zero/foreign_event.hpp"

#include "backends/level_zero/session.hpp"

namespace scythe::backend::level_zero {

bool ForeignEvent::wait(std::uint64_t nanoseconds, ze_result_t &failure) {
  if (const std::shared_lock lock(mutex_); !is_complete_ && !Session::has_exited()) {
    const ze_result_t result = nanoseconds != 0
                                   ? ze().EventHostSynchronize.attempt(handle, nanoseconds)
                                   : ze().EventQueryStatus.attempt(handle);
    if (result == ZE_RESULT_NOT_READY)
      return false;
    if (!is_complete_.exchange(true))
      failure = result;
  }
  drop_if_done();
  return true;
}

void ForeignEvent::let_go() {
  is_let_go_ = true;
  ze_result_t ignored = ZE_RESULT_SUCCESS;
  wait(0, ignored);
}

void ForeignEvent::drop_if_done() {
  if (!is_let_go_)
    return;
  const std::lock_guard lock(mutex_);
  owner_.reset();
}

} // namespace scythe::backend::level_zero
