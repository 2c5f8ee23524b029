#pragma once

#include "backends/cuda/pool.hpp"

#include <atomic>
#include <memory>
#include <mutex>

namespace scythe::backend::cuda {

/// A GPU's primary context, which CUDA's libraries share. It is slow to make, so it is made late.
class Context {
public:
  explicit Context(DeviceHandle device) : device_(device) {}
  ~Context();

  DeviceHandle device() const { return device_; }

  /// Makes it the calling thread's context, and leaves it so, as the CUDA runtime does.
  ContextHandle enter();
  Result try_enter() noexcept;
  /// For clean-up, which may run after the driver has shut down. Returns whether it has entered.
  bool enter_to_release() noexcept { return check_release(try_enter(), "enter a context"); }

  /// Null for shared memory, whose pages would keep their place and their advice.
  Pool *pool_of(MemoryKind kind);

  // These work once the context has been entered.

  /// Makes a call of the driver, and again without the pools if it lacked memory.
  Result with_room(const auto &call) {
    const Result result = call();
    return result == Result::out_of_memory && release_pools() ? call() : result;
  }
  /// Releases the pools first, so that other libraries can have all that it reports.
  std::size_t free_bytes();

private:
  bool release_pools();

  DeviceHandle device_;
  Pool device_pool_{MemoryKind::device};
  Pool host_pool_{MemoryKind::host};
  std::mutex mutex_;
  std::atomic<ContextHandle> handle_ = nullptr;
};

/// Deletes through the driver's function `Destroy`.
template <auto Destroy> struct Release {
  void operator()(auto *handle) const {
    check_release((driver().*Destroy)(handle), "release an object");
  }
};

using OwnedModule = std::unique_ptr<OpaqueModule, Release<&Driver::module_unload>>;
using OwnedStream = std::unique_ptr<OpaqueStream, Release<&Driver::stream_destroy>>;
using OwnedEvent = std::unique_ptr<OpaqueEvent, Release<&Driver::event_destroy>>;
using OwnedExecutable = std::unique_ptr<OpaqueExecutable, Release<&Driver::executable_destroy>>;

// These work in the current context.
OwnedStream create_stream(Priority priority = Priority::normal);
OwnedEvent record_event(StreamHandle stream, unsigned flags);

} // namespace scythe::backend::cuda
