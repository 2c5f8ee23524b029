#include "runtime/graph/workers.hpp"

#include "runtime/errors.hpp"
#include "runtime/immortal.hpp"
#include "runtime/process/exit.hpp"

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <thread>

namespace scythe::runtime {
namespace {

thread_local bool is_worker = false;

template <std::size_t MaxThreads> class Pool {
public:
  void run(std::function<void()> job) {
    const std::lock_guard lock(mutex_);
    if (jobs_.size() >= idle_ && threads_ < MaxThreads)
      add_thread();
    jobs_.push_back(std::move(job));
    has_jobs_.notify_one();
  }

private:
  void add_thread() {
    try {
      std::thread([this] { work(); }).detach();
    } catch (const std::system_error &error) {
      // Where jobs may have to queue anyway, the limit has just come sooner.
      if (threads_ != 0 && MaxThreads != SIZE_MAX)
        return;
      fail(errc::runtime, "cannot start a thread for host work: ", error.what());
    }
    ++threads_;
    ++idle_;
    watch_for_exit();
  }

  [[noreturn]] void work() {
    is_worker = true;
    std::unique_lock lock(mutex_);
    while (true) {
      has_jobs_.wait(lock, [this] { return !jobs_.empty(); });
      std::function<void()> job = std::move(jobs_.front());
      jobs_.pop_front();
      --idle_;
      lock.unlock();
      job();
      job = nullptr;
      lock.lock();
      ++idle_;
    }
  }

  std::mutex mutex_;
  std::condition_variable has_jobs_;
  std::deque<std::function<void()>> jobs_;
  std::size_t threads_ = 0;
  std::size_t idle_ = 0;
};

} // namespace

void run_host_work(std::function<void()> job) { immortal<Pool<64>>().run(std::move(job)); }

void run_watcher(std::function<void()> job) { immortal<Pool<SIZE_MAX>>().run(std::move(job)); }

bool on_worker_thread() { return is_worker; }

} // namespace scythe::runtime
