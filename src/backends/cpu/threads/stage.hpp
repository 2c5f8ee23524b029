#pragma once

#include "backends/cpu/limits.hpp"
#include "backends/cpu/threads/signal.hpp"

#include <vector>

namespace scythe::backend::cpu {

class Task;

/// Holds one task at a time, which any number of threads can join at once. Each writes only to a
/// seat of its own, where a lock or a count would pass one cache line from core to core.
class Stage {
public:
  /// Numbers the tasks in turn. It is 0 while there is none to join.
  using Showing = std::uint64_t;

  explicit Stage(unsigned seats) : seats_(seats) {}

  Showing showing() const { return showing_.load(); }
  bool holds(const Task &task) const { return task_.load() == &task; }

  /// False if it holds another task.
  bool try_open(Task &task) {
    Task *none = nullptr;
    if (!task_.compare_exchange_strong(none, &task))
      return false;
    showing_ = ++count_;
    return true;
  }

  /// Waits for the threads that have joined.
  void close() {
    showing_ = 0;
    for (const Seat &seat : seats_)
      left_.await([&] { return !seat.is_taken; });
    task_.store(nullptr, std::memory_order_release);
  }

  /// Calls `body` with the task, unless that showing is over or the seat is taken.
  template <typename Body> void attend(Showing showing, unsigned seat, Body body) {
    std::atomic<bool> &is_taken = seats_[seat % seats_.size()].is_taken;
    if (showing_ != showing || is_taken.exchange(true))
      return;
    if (showing_ == showing)
      body(*task_.load());
    is_taken = false;
    left_.notify();
  }

private:
  struct alignas(cache_line_bytes) Seat {
    std::atomic<bool> is_taken{false};
  };

  alignas(cache_line_bytes) std::atomic<Showing> showing_{0};
  std::atomic<Task *> task_{nullptr};
  Showing count_ = 0;
  alignas(cache_line_bytes) std::vector<Seat> seats_;
  Signal left_;
};

} // namespace scythe::backend::cpu
