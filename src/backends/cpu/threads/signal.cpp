#include "backends/cpu/threads/signal.hpp"

#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <chrono>

namespace scythe::backend::cpu {
namespace {

/// A few microseconds' worth.
constexpr unsigned rounds_before_yielding = 128;
/// Several times the cost of waking a thread, and longer than most gaps between launches.
constexpr std::chrono::steady_clock::duration time_before_sleeping = std::chrono::microseconds(200);

} // namespace

void Backoff::pause() {
  if (rounds_ < rounds_before_yielding) {
    ++rounds_;
    __builtin_ia32_pause();
    return;
  }
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  if (deadline_ == 0)
    deadline_ = (now + time_before_sleeping).count();
  is_spent_ = now.count() >= deadline_;
  sched_yield();
}

// Not `std::atomic::wait`: it spins again by itself, and cannot wake a chosen number of threads.
void Signal::sleep_unless_changed(std::uint32_t seen) {
  syscall(SYS_futex, &epoch_, FUTEX_WAIT_PRIVATE, seen, nullptr);
}

void Signal::wake(unsigned threads) {
  ++epoch_;
  syscall(SYS_futex, &epoch_, FUTEX_WAKE_PRIVATE, threads);
}

} // namespace scythe::backend::cpu
