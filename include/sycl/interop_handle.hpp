// What a host task may ask about the queue that it came from.
#pragma once

#include <sycl/backend_types.hpp>
#include <sycl/detail/handle.hpp>

SCYTHE_BEGIN_SYCL

class SCYTHE_API interop_handle {
public:
  interop_handle() = delete;

  backend get_backend() const noexcept;

private:
  friend scythe::runtime::Handles;
  interop_handle(detail::Wrap, scythe::runtime::Device *device) : device_(device) {}

  scythe::runtime::Device *device_;
};

namespace detail {

/// A host task as the runtime holds it. `std::function` would refuse one that can only be moved.
class HostTask {
public:
  virtual ~HostTask() = default;
  virtual void run(const interop_handle &handle) = 0;
};

template <typename Task> class HostTaskOf final : public HostTask {
public:
  static constexpr bool takes_handle = !std::is_invocable_v<Task &>;

  explicit HostTaskOf(const Task &task) : task_(task) {}
  explicit HostTaskOf(Task &&task) : task_(std::move(task)) {}

  void run([[maybe_unused]] const interop_handle &handle) override {
    if constexpr (takes_handle)
      task_(interop_handle(handle));
    else
      task_();
  }

private:
  Task task_;
};

} // namespace detail
SCYTHE_END_SYCL
