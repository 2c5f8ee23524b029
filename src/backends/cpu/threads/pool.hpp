#pragma once

#include "backends/cpu/limits.hpp"
#include "backends/cpu/threads/signal.hpp"
#include "backends/cpu/threads/stage.hpp"

#include <mutex>
#include <vector>

namespace scythe::backend::cpu {

/// Work that some number of threads are invited to join. It can be offered again and again.
class Task {
public:
  bool is_offered() const { return places_.load() != 0; }

protected:
  ~Task() = default;

private:
  friend class Pool;
  virtual void run() noexcept = 0;

  Task *next_ = nullptr;
  std::atomic<unsigned> places_{0};
  std::atomic<unsigned> members_{0};
};

/// Worker threads, started on first use. They never end, so neither may a pool that has been used.
class Pool {
public:
  /// One of the `threads` is whichever waits for the work, so there is one worker fewer.
  explicit Pool(unsigned threads) : Pool(threads, {}) {}
  /// A sub-device's pool: only its own workers run its tasks, and they stay on `cpus`.
  Pool(unsigned threads, std::vector<unsigned> cpus)
      : threads_(threads), cpus_(std::move(cpus)), stage_(threads) {}

  unsigned threads() const { return threads_; }

  /// Whether the calling thread may join its tasks.
  bool welcomes_this_thread() const;

  /// A number below `threads()` that no other worker of its pool has; 0 for any other thread.
  static unsigned seat_of_this_thread();

  /// Must come before the first offer. Throws if not even one worker can be started.
  void start();

  /// Invites `places` threads to run a task that is not on offer.
  void offer(Task &task, unsigned places);
  /// The same, but quicker for the threads, of which more than `places` may come.
  void offer_to_all(Task &task, unsigned places);
  /// Takes back what is left of the offer, and waits for the threads that accepted it.
  void finish(Task &task);

  /// Takes a place in `task` and runs `body` in it, if there is one and `is_wanted()`. That is
  /// asked while the offer cannot change.
  template <typename Predicate, typename Body>
  void try_join(Task &task, Predicate is_wanted, Body body) {
    if (!task.is_offered())
      return;
    {
      const std::lock_guard guard(lock_);
      if (!task.is_offered() || !is_wanted())
        return;
      take_place(task);
    }
    body();
    leave(task);
  }

  /// Whether `task` has been offered to all since `seen`.
  bool is_staged(const Task &task, Stage::Showing seen) const {
    return is_new(stage_.showing(), seen) && stage_.holds(task);
  }

  /// Runs `task` if it `is_staged` and, while that cannot change, `is_wanted()`.
  template <typename Predicate>
  void try_attend(Task &task, Stage::Showing &seen, Predicate is_wanted) {
    const Stage::Showing showing = stage_.showing();
    if (!is_new(showing, seen) || !stage_.holds(task))
      return;
    seen = showing;
    linger();
    stage_.attend(showing, seat_of_this_thread(), [&](Task &staged) {
      if (&staged == &task && is_wanted())
        task.run();
    });
  }

private:
  static bool is_new(Stage::Showing showing, Stage::Showing seen) {
    return showing != 0 && showing != seen;
  }
  static void linger();

  [[noreturn]] void work(unsigned own_seat);
  void try_first_offer();
  void take_place(Task &task);
  void unlist(Task &task);
  void leave(Task &task);

  const unsigned threads_;
  /// Empty if any CPU will do.
  const std::vector<unsigned> cpus_;
  std::once_flag started_;
  alignas(cache_line_bytes) SpinLock lock_;
  /// The oldest offer comes first.
  std::atomic<Task *> offers_{nullptr};
  /// How many offers have come first and gone.
  std::atomic<unsigned> turn_{0};
  alignas(cache_line_bytes) Signal offered_;
  Signal left_;
  Stage stage_;
};

} // namespace scythe::backend::cpu
