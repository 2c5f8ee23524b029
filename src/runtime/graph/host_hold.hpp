// The time for which a host accessor keeps commands away from a buffer.
#pragma once

#include "runtime/graph/command.hpp"

namespace scythe::runtime {

class HostHold {
public:
  HostHold() { ++count; }
  HostHold(const HostHold &) = delete;
  HostHold &operator=(const HostHold &) = delete;
  ~HostHold() {
    command_->finish();
    --count;
  }

  Event event() const { return {command_}; }

  /// While any exists, waiting for commands that are held back may mean waiting for ever.
  static bool any() { return count != 0; }

private:
  static inline std::atomic<std::size_t> count = 0;

  std::shared_ptr<Command> command_ = std::make_shared<Command>();
};

} // namespace scythe::runtime
