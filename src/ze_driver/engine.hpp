// What runs the commands of a queue or of an immediate command list, in order.
//
// A command may wait for an event that the host has yet to signal, which no stream can express. So
// a thread of the engine's own feeds the stream, and sets the events.
#pragma once

#include "ze_driver/driver.hpp"
#include "ze_driver/event.hpp"

#include <deque>
#include <functional>
#include <thread>

namespace scythe::ze {

struct Command {
  /// It owns all that its work needs.
  using Work = std::function<backend::Ticket(backend::Stream &stream)>;

  Work work{};
  /// Whether `work` needs all that came before to have ended.
  bool runs_on_host = false;
  std::vector<std::shared_ptr<Signal>> waits{};
  std::shared_ptr<Signal> signal{};
  /// If it is empty, a failure is printed and the engine is lost.
  std::function<void(ze_result_t result, const char *cause)> report{};
};

using Commands = std::vector<std::shared_ptr<const Command>>;

class Engine {
public:
  Engine(Device &device, const ze_command_queue_desc_t &description);
  /// Ends the commands that can end, and drops those that wait for an event.
  ~Engine();

  Device &device() const { return device_; }

  void submit(const Commands &commands);
  /// Waits for what has been submitted so far.
  ze_result_t wait(std::uint64_t nanoseconds);

private:
  void serve();
  void run(std::shared_ptr<const Command> command);
  /// Waits for the stream, and lets go of what its commands own.
  void end_running();
  /// The same, and then counts them as complete.
  void drain();
  /// For the exception that is being handled.
  void fail();

  Device &device_;
  const bool is_synchronous_;
  const std::unique_ptr<backend::Stream> stream_;
  std::atomic<ze_result_t> health_ = ZE_RESULT_SUCCESS;
  std::atomic<bool> is_stopping_ = false;

  std::mutex mutex_;
  std::condition_variable change_;
  std::deque<std::shared_ptr<const Command>> waiting_;
  std::uint64_t submitted_ = 0;
  std::uint64_t completed_ = 0;
  std::thread thread_;

  // The thread's own.
  Commands running_;
  backend::Ticket last_ticket_ = 0;
  std::uint64_t started_ = 0;
};

} // namespace scythe::ze
