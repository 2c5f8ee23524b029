#include "backends/cpu/threads/pool.hpp"

#include "backends/cpu/machine.hpp"
#include "runtime/backend.hpp"

#include <pthread.h>

#include <algorithm>
#include <system_error>
#include <thread>

namespace scythe::backend::cpu {
namespace {

thread_local const Pool *employer = nullptr;

} // namespace

bool Pool::welcomes_this_thread() const { return cpus_.empty() || employer == this; }

void Pool::start() {
  std::call_once(started_, [this] {
    // Even one thread needs a worker, so that commands run when nobody waits for them.
    const unsigned workers = cpus_.empty() ? std::max(threads_ - 1, 1U) : threads_;
    for (unsigned count = 0; count < workers; ++count) {
      try {
        std::thread([this] { work(); }).detach();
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

void Pool::finish(Task &task) {
  if (task.is_offered()) {
    const std::lock_guard guard(lock_);
    if (task.places_.exchange(0) != 0)
      unlist(task);
  }
  left_.await([&] { return task.members_ == 0; });
}

void Pool::work() {
  pthread_setname_np(pthread_self(), "scythe-worker");
  employer = this;
  if (!cpus_.empty())
    confine_thread_to(cpus_);
  while (true) {
    offered_.await([this] { return offers_.load() != nullptr; });
    std::unique_lock guard(lock_);
    if (Task *task = offers_.load()) {
      take_place(*task);
      guard.unlock();
      task->run();
      leave(*task);
    }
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
