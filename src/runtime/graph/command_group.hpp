// What a `sycl::handler` has been told. It lives on the stack of `queue::submit`.
#pragma once

#include "runtime/graph/queue.hpp"

namespace scythe::runtime {

class CommandGroup {
public:
  explicit CommandGroup(Queue &queue) : queue_(queue), sequence_(queue.sequence()) {}
  CommandGroup(const CommandGroup &) = delete;
  CommandGroup &operator=(const CommandGroup &) = delete;

  Queue &queue() const { return queue_; }

  void depend_on(Event event);
  /// Returns the offset. A size that overflows saturates, and is refused with the launch.
  std::size_t reserve_local_memory(std::size_t bytes, std::size_t alignment);

  // A group has one command: a second call of any of these throws.

  void set_action(Action action);
  void set_host_work(Command::HostWork work);
  void set_barrier(Sequence sequence);

  /// Room for the closure or the pattern of the action.
  void *reserve_payload(std::size_t bytes, std::size_t alignment);

  Event submit();

private:
  void claim_command();

  Queue &queue_;
  Sequence sequence_;
  bool has_command_ = false;
  Operation operation_;
  Command::HostWork host_work_;
  std::size_t local_bytes_ = 0;

  Events dependencies_;
  /// The latest dependency on the queue's own stream. Only host work has to wait for it.
  Ticket own_dependency_ = 0;

  /// As much as a kernel may capture on any GPU, so that no launch there allocates.
  std::array<std::byte, 4096> small_payload_;
  std::vector<std::byte> large_payload_;
};

} // namespace scythe::runtime
