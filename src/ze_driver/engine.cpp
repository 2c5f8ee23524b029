#include "ze_driver/engine.hpp"

#include <cstdio>
#include <utility>

namespace scythe::ze {
namespace {

backend::Priority priority_in(const ze_command_queue_desc_t &description) {
  demand(description.ordinal == 0 && description.index == 0, ZE_RESULT_ERROR_INVALID_ARGUMENT,
         "the device has one group of queues, with one queue");
  demand(description.mode <= ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS &&
             description.priority <= ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_HIGH,
         ZE_RESULT_ERROR_INVALID_ENUMERATION);
  using enum backend::Priority;
  return std::array{normal, low, high}[description.priority];
}

} // namespace

Engine::Engine(Device &device, const ze_command_queue_desc_t &description)
    : device_(device), is_synchronous_(description.mode == ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS),
      stream_(device.worker.create_stream(priority_in(description))) {}

Engine::~Engine() {
  std::unique_lock lock(mutex_);
  Signal::abandon(is_stopping_);
  lock.unlock();
  change_.notify_all();
  if (thread_.joinable())
    thread_.join();
}

void Engine::submit(const Commands &commands) {
  std::unique_lock lock(mutex_);
  if (!thread_.joinable())
    thread_ = std::thread(&Engine::serve, this);
  waiting_.insert(waiting_.end(), commands.begin(), commands.end());
  submitted_ += commands.size();
  lock.unlock();
  change_.notify_all();
  if (is_synchronous_)
    wait(UINT64_MAX);
}

ze_result_t Engine::wait(std::uint64_t nanoseconds) {
  std::unique_lock lock(mutex_);
  const std::uint64_t last = submitted_;
  return wait_for(change_, lock, nanoseconds, [&] { return completed_ >= last; })
             ? health_.load()
             : ZE_RESULT_NOT_READY;
}

void Engine::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    change_.wait(lock, [&] { return !waiting_.empty() || completed_ < started_ || is_stopping_; });
    if (waiting_.empty() && completed_ == started_)
      return;
    std::shared_ptr<const Command> next;
    if (!waiting_.empty()) {
      next = std::move(waiting_.front());
      waiting_.pop_front();
    }
    lock.unlock();
    if (next)
      run(std::move(next));
    else
      drain();
    lock.lock();
  }
}

void Engine::run(std::shared_ptr<const Command> command) {
  const auto is_pending = [](const auto &event) { return event->state() == ZE_RESULT_NOT_READY; };
  // A command that signals is timed, so it must not start behind others.
  if (command->runs_on_host || command->signal || std::ranges::any_of(command->waits, is_pending))
    drain();
  if (!std::ranges::all_of(command->waits,
                           [&](const auto &event) { return event->wait_unless(is_stopping_); })) {
    const std::lock_guard lock(mutex_);
    return waiting_.clear();
  }

  const std::shared_ptr<Signal> signal = command->signal;
  const std::uint64_t start = now();
  ++started_;
  running_.push_back(std::move(command));
  try {
    if (const Command::Work &work = running_.back()->work)
      last_ticket_ = std::max(last_ticket_, work(*stream_));
  } catch (...) {
    fail();
  }
  if (signal) {
    end_running();
    signal->set(health_, start, now());
    drain();
  }
}

void Engine::end_running() {
  if (running_.empty())
    return;
  try {
    stream_->wait(last_ticket_);
    for (const backend::Error &error : stream_->take_errors()) {
      try {
        throw backend::Error(error);
      } catch (...) {
        fail();
      }
    }
  } catch (...) {
    fail();
  }
  running_.clear();
}

void Engine::drain() {
  end_running();
  std::unique_lock lock(mutex_);
  const bool is_news = std::exchange(completed_, started_) != started_;
  lock.unlock();
  if (is_news)
    change_.notify_all();
}

void Engine::fail() {
  const ze_result_t result = result_of_exception();
  // A stream does not say which command failed.
  const auto reporter = std::find_if(running_.rbegin(), running_.rend(),
                                     [](const auto &command) { return bool(command->report); });
  if (reporter != running_.rend())
    return (*reporter)->report(result, last_error());
  std::fprintf(stderr, "libze_scythe: %s\n", last_error());
  health_ = ZE_RESULT_ERROR_DEVICE_LOST;
}

} // namespace scythe::ze
