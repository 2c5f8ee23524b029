#include "backends/cpu/threads/pool.hpp"

#include "backends/cpu/machine.hpp"
#include "runtime/backend.hpp"

#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <system_error>
#include <thread>

namespace scythe::backend::cpu {
namespace {

thread_local const Pool *employer = nullptr;
thread_local unsigned seat = 0;

/// Work that ends sooner than this is only held up by the threads that come to help with it.
constexpr std::chrono::microseconds time_before_joining{1};

} // namespace

unsigned Pool::seat_of_this_thread() { return seat; }

bool Pool::welcomes_this_thread() const { return cpus_.empty() || employer == this; }

void Pool::start() {
  std::call_once(started_, [this] {
    // Even one thread needs a worker, so that commands run when nobody waits for them.
    const unsigned workers = cpus_.empty() ? std::max(threads_ - 1, 1U) : threads_;
    for (unsigned count = 0; count < workers; ++count) {
      try {
        std::thread([this, count] { work((count + 1) % threads_); }).detach();
      } catch (const std::system_error &error) {
        if (count > 0)
          return;
        throw Error(Error::Kind::runtime,
                    std::string("the CPU device cannot start a thread: ") + error.what());
      }
    }
  });
}

void Pool::offer(Task &task, unsigned places) {
  {
    const std::lock_guard guard(lock_);
    task.next_ = nullptr;
    task.places_ = places;
    if (Task *last = offers_.load()) {
      while (last->next_ != nullptr)
        last = last->next_;
      last->next_ = &task;
    } else {
      offers_ = &task;
    }
  }
  offered_.notify(places);
}

void Pool::offer_to_all(Task &task, unsigned places) {
  if (stage_.try_open(task))
    offered_.notify(places);
  else
    offer(task, places);
}

void Pool::finish(Task &task) {
  if (stage_.holds(task))
    return stage_.close();
  if (task.is_offered()) {
    const std::lock_guard guard(lock_);
    if (task.places_.exchange(0) != 0)
      unlist(task);
  }
  left_.await([&] { return task.members_ == 0; });
}

void Pool::work(unsigned own_seat) {
  pthread_setname_np(pthread_self(), "scythe-worker");
  employer = this;
  seat = own_seat;
  if (!cpus_.empty())
    confine_thread_to(cpus_);
  for (Stage::Showing seen = 0;;) {
    unsigned turn = 0;
    Stage::Showing showing = 0;
    offered_.await([&] {
      turn = turn_.load();
      showing = stage_.showing();
      return offers_.load() != nullptr || is_new(showing, seen);
    });
    linger();
    if (offers_.load() != nullptr && turn == turn_.load()) {
      try_first_offer();
    } else if (is_new(showing, seen)) {
      seen = showing;
      stage_.attend(showing, seat, [](Task &task) { task.run(); });
    }
  }
}

void Pool::linger() {
  using Clock = std::chrono::steady_clock;
  for (const auto end = Clock::now() + time_before_joining; Clock::now() < end;)
    __builtin_ia32_pause();
}

/// Whoever holds the lock may well be taking the only place, so nobody queues for it.
void Pool::try_first_offer() {
  std::unique_lock guard(lock_, std::try_to_lock);
  if (Task *task = guard ? offers_.load() : nullptr) {
    take_place(*task);
    guard.unlock();
    task->run();
    leave(*task);
  }
}

void Pool::take_place(Task &task) {
  ++task.members_; // First, so that `finish` never sees neither a place nor a member.
  if (--task.places_ == 0)
    unlist(task);
}

void Pool::unlist(Task &task) {
  Task *previous = offers_.load();
  if (previous == &task) {
    offers_ = task.next_;
    turn_.store(turn_.load() + 1, std::memory_order_release);
    return;
  }
  while (previous->next_ != &task)
    previous = previous->next_;
  previous->next_ = task.next_;
}

void Pool::leave(Task &task) {
  // The task may be destroyed at once, which is why the signal is the pool's.
  if (--task.members_ == 0)
    left_.notify();
}

} // namespace scythe::backend::cpu
