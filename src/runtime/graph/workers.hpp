// The runtime's own threads, which start on demand. No kernel runs on them. If a job would get
// none, it is refused with an exception.
#pragma once

#include <functional>

namespace scythe::runtime {

/// For host tasks. They get threads of their own, up to a limit, so that one may wait for another.
void run_host_work(std::function<void()> job);

/// For waiting on a device. Never queues behind other jobs.
void run_watcher(std::function<void()> job);

/// Host work that waits for another process, or that one waits for. It runs as a watcher, so any
/// number may be waiting and no host task can hold one up.
struct UnqueuedWork {
  void operator()() const { work(); }

  std::function<void()> work;
};

bool on_worker_thread();

} // namespace scythe::runtime
