// Waiting that costs nanoseconds when it is short, and no processor time when it is long.
#pragma once

#include <atomic>
#include <climits>
#include <cstdint>

namespace scythe::backend::cpu {

/// Spins at first, and then offers the core to other threads.
class Backoff {
public:
  void pause();
  /// True once sleeping would be the better way to go on waiting.
  bool is_spent() const { return is_spent_; }

private:
  unsigned rounds_ = 0;
  std::int64_t deadline_ = 0;
  bool is_spent_ = false;
};

/// For critical sections of a few instructions.
class SpinLock {
public:
  void lock() {
    for (Backoff backoff; is_held_.exchange(true, std::memory_order_acquire);)
      while (is_held_.load(std::memory_order_relaxed))
        backoff.pause();
  }
  bool try_lock() {
    return !is_held_.load(std::memory_order_relaxed) &&
           !is_held_.exchange(true, std::memory_order_acquire);
  }
  void unlock() { is_held_.store(false, std::memory_order_release); }

private:
  std::atomic<bool> is_held_{false};
};

/// Tells waiting threads that their condition may have changed. While none of them sleeps, that
/// is one load. Conditions must be read and written as sequentially consistent atomics.
class Signal {
public:
  template <typename Condition> void await(Condition is_met) {
    for (Backoff backoff; !is_met();) {
      if (!backoff.is_spent()) {
        backoff.pause();
        continue;
      }
      const std::uint32_t seen = epoch_.load();
      ++sleepers_;
      if (!is_met())
        sleep_unless_changed(seen);
      --sleepers_;
      // Whatever woke us may be gone already, but more of the kind is likely to follow.
      backoff = {};
    }
  }

  void notify(unsigned threads = INT_MAX) {
    if (sleepers_.load() != 0)
      wake(threads);
  }

private:
  void sleep_unless_changed(std::uint32_t seen);
  void wake(unsigned threads);

  std::atomic<std::uint32_t> epoch_{0};
  std::atomic<std::uint32_t> sleepers_{0};
};

} // namespace scythe::backend::cpu
