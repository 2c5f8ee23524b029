#pragma once

#include "runtime/backend.hpp"

#include <scythe/abi/spirv_image.hpp>

#include <deque>
#include <map>

namespace scythe::backend::spirv {

struct Loan {
  abi::SpirvOutbox *outbox;
  /// The device's copy of the closure.
  const void *closure;
  /// As zeros.
  void *scratch;
};

/// The shared memory in which one stream's launches raise errors and print. Each launch has an
/// allocation to itself, so the host and the device never use one at the same time.
/// The stream guards this with its lock, and destroys it only when idle.
class Outboxes {
public:
  explicit Outboxes(Device &device) : device_(device) {}
  Outboxes(const Outboxes &) = delete;
  Outboxes &operator=(const Outboxes &) = delete;
  ~Outboxes();

  Loan lend(const std::string &kernel, bool has_log, std::span<const std::byte> closure,
            std::size_t scratch_bytes);
  /// Says which command has the latest loan. Does nothing if there has been none since.
  void claim(Ticket ticket);

  /// A command to wait for before the next launch, if so much is on loan; otherwise zero.
  Ticket overdue() const;
  /// Prints the logs of the launches up to `completed`, and appends what they raised to `errors`.
  void collect(Ticket completed, std::vector<Error> &errors);

private:
  struct Box {
    void *memory = nullptr;
    std::size_t bytes = 0;
    std::string kernel{};
    Ticket ticket = 0;
  };

  void *take_memory(std::size_t bytes);

  Device &device_;
  Box latest_;
  std::deque<Box> lent_;
  std::size_t lent_bytes_ = 0;
  /// By size.
  std::multimap<std::size_t, void *> spare_;
};

} // namespace scythe::backend::spirv
