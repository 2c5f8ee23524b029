#include "runtime/graph/workers.hpp"

#include "runtime/immortal.hpp"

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
    jobs_.push_back(std::move(job));
    if (jobs_.size() > idle_ && threads_ < MaxThreads) {
      std::thread([this] { work(); }).detach();
      ++threads_;
      ++idle_;
    }
    has_jobs_.notify_one();
  }

private:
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
