// All that the back end has made for one device in one native context.
//
// Level Zero counts no references, and the user may destroy a context while events and buffers of
// SYCL's still exist. So a session knows all its objects, and can destroy them at any idle moment.
#pragma once

#include "backends/level_zero/driver.hpp"

#include <atomic>
#include <map>
#include <mutex>

namespace scythe::backend::level_zero {

/// Something that owns native objects.
class Resource {
public:
  virtual ~Resource() = default;
  /// Whether it could be closed, after waiting for no longer than this.
  virtual bool becomes_idle(std::uint64_t /*nanoseconds*/) { return true; }
  /// Destroys them. It may be called again, and is never called by two threads at once.
  virtual void close() noexcept = 0;
};

/// It returns to its session when the last copy has gone.
using Event = std::shared_ptr<_ze_event_handle_t>;

/// It lives until the process ends.
class Session {
public:
  /// `context` is null for the driver's own.
  Session(Driver &driver, ze_device_handle_t device, ze_context_handle_t context);

  /// Throws once the session is closed.
  ze_context_handle_t context();
  bool is_closed() const { return is_closed_; }
  /// Whether the two can wait for each other's events.
  bool shares_context_with(const Session &other) const;
  void close();

  void enrol(Resource &resource, bool is_in_use);
  /// For its destructor. Closes it.
  void withdraw(Resource &resource);

  /// Null if there is no room.
  void *allocate(MemoryKind kind, std::size_t bytes, std::size_t alignment);
  void free(void *address);
  /// Notes that an allocation is the back end's own, and not in use by the program.
  void keep(void *address);

  /// One that is not signalled.
  Event take_event();
  ze_event_handle_t completed_event();

  Driver &driver;
  const ze_device_handle_t device;
  /// Of the group of queues that can compute.
  std::uint32_t ordinal = 0;
  std::size_t max_pattern_bytes = 1;

  /// Closes every session, if that is safe or cannot wait.
  static void close_all_at_exit();
  static bool has_exited();

private:
  bool is_in_use();
  bool becomes_idle();

  const ze_context_handle_t adopted_context_;
  std::atomic<bool> is_closed_ = false;

  /// Closing one resource may destroy another.
  std::recursive_mutex resource_mutex_;
  /// Each with whether the program is using it, as it is a stream but not a kernel.
  std::map<Resource *, bool> resources_;

  std::mutex mutex_;
  /// Likewise.
  std::map<void *, bool> allocations_;
  std::vector<ze_event_pool_handle_t> pools_;
  std::vector<ze_event_handle_t> events_;
  std::vector<ze_event_handle_t> spare_events_;
  std::once_flag has_completed_event_;
  Event completed_event_;
};

} // namespace scythe::backend::level_zero
