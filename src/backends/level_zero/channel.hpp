// The way by which a stream's commands reach the device: an immediate command list, or a queue.
#pragma once

#include "backends/level_zero/session.hpp"
#include "runtime/backend_interop.hpp"

namespace scythe::backend::level_zero {

/// Its stream guards it, and destroys it only when idle.
class Channel {
public:
  virtual ~Channel() = default;

  /// As `get_native` takes it: one more than the handle, for a list.
  virtual NativeHandle handle() const = 0;
  /// The list to append some commands to.
  virtual ze_command_list_handle_t begin() = 0;
  /// Starts those.
  virtual void end() {}
  /// The oldest commands that `end` started have signalled their last event.
  virtual void retire() {}
};

std::unique_ptr<Channel> make_immediate_channel(Session &session, Priority priority);
std::unique_ptr<Channel> make_batching_channel(Session &session, Priority priority);
std::unique_ptr<Channel> borrow_channel(Session &session, NativeHandle handle);

void destroy_queue_or_list(NativeHandle handle);

} // namespace scythe::backend::level_zero
