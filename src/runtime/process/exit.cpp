#include "runtime/process/exit.hpp"

#include "runtime/errors.hpp"
#include "runtime/graph/host_hold.hpp"
#include "runtime/graph/lane.hpp"
#include "runtime/graph/workers.hpp"
#include "runtime/process/fork.hpp"
#include "runtime/process/poll.hpp"
#include "runtime/trace/trace.hpp"

#include <unistd.h>

#include <cstdlib>

namespace scythe::runtime {
namespace {

constexpr std::chrono::seconds patience{2};

std::atomic<bool> has_begun = false;
std::atomic<bool> has_waited = false;
thread_local bool is_exiting_here = false;
thread_local Deadline deadline;

void wait_for(const Event &event) {
  wait_during_exit([&] { return event.is_complete(); });
}

void begin_exit() {
  if (has_begun.exchange(true) || is_forked_child())
    return;
  is_exiting_here = true;
  deadline = Deadline::clock::now() + patience;
  for (const auto &lane : Lane::all())
    print_errors_of("while exiting", [&] {
      std::ranges::for_each(lane->held_back(), wait_for);
      wait_for(lane->issued());
      // Now, because the driver may have gone by the time that they are printed.
      lane->collect_errors();
      if (trace::is_on())
        trace::finish(*lane);
    });
  has_waited = true;
}

/// Runs after the program's globals have been destroyed. What a handler captured may have been too.
[[gnu::destructor]] void print_errors_of_living_queues() {
  if (is_exiting_here)
    for (const auto &lane : Lane::all())
      lane->print_errors("asynchronous error that was never asked for");
}

} // namespace

void watch_for_exit() { std::atexit(begin_exit); }

void watch_for_exit_of_main_thread() {
  struct Sentinel {
    ~Sentinel() { begin_exit(); }
  };
  // Only `exit` destroys the main thread's thread-locals, and it does that first.
  if (gettid() == getpid()) [[maybe_unused]]
    thread_local const Sentinel sentinel;
}

bool is_exiting() { return has_begun; }

bool exit_strands_commands() { return is_exiting_here && (on_worker_thread() || HostHold::any()); }

void give_way_to_exit() {
  if (has_waited && !is_exiting_here)
    std::this_thread::sleep_for(patience);
}

void wait_during_exit(const std::function<bool()> &is_met) { poll_until(deadline, is_met); }

} // namespace scythe::runtime
