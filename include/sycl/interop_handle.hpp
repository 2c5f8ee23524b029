// What a host task may ask about the queue that it came from.
#pragma once

#include <sycl/detail/accessor_handle.hpp>
#include <sycl/detail/native_handle.hpp>

namespace scythe::runtime {
struct InteropScope;
} // namespace scythe::runtime

SCYTHE_BEGIN_SYCL

template <typename T, int Dimensions, typename AllocatorT> class buffer;
template <typename T, int Dimensions, access_mode Mode, target Target, access::placeholder>
class accessor;
template <int Dimensions, typename AllocatorT> class image;

namespace detail {
class ImageAccess;
} // namespace detail

class SCYTHE_API interop_handle {
public:
  interop_handle() = delete;

  backend get_backend() const noexcept;

  template <backend Backend> backend_return_t<Backend, queue> get_native_queue() const {
    return detail::to_native<Backend, queue>({queue_in(Backend)});
  }
  template <backend Backend> backend_return_t<Backend, device> get_native_device() const {
    return detail::to_native<Backend, device>({device_in(Backend)});
  }
  template <backend Backend> backend_return_t<Backend, context> get_native_context() const {
    return detail::to_native<Backend, context>({context_in(Backend)});
  }

  template <backend Backend, typename T, int Dimensions, access_mode Mode, target Target,
            access::placeholder IsPlaceholder>
  auto get_native_mem(const accessor<T, Dimensions, Mode, Target, IsPlaceholder> &view) const {
    if constexpr (Target == target::image) {
      using Image = image<Dimensions, std::allocator<std::byte>>;
      return detail::to_native<Backend, Image>({image_in(Backend, view)});
    } else {
      static_assert(Target == target::device || Target == target::constant_buffer,
                    "only an accessor for the device has native memory");
      using Buffer = buffer<T, Dimensions, std::allocator<std::remove_const_t<T>>>;
      return detail::to_native<Backend, Buffer>({memory_in(Backend, view.view().handle)});
    }
  }

private:
  friend scythe::runtime::Handles;
  interop_handle(detail::Wrap, scythe::runtime::InteropScope *scope) : scope_(scope) {}

  detail::NativeHandle queue_in(backend name) const;
  detail::NativeHandle device_in(backend name) const;
  detail::NativeHandle context_in(backend name) const;
  detail::NativeHandle memory_in(backend name, const detail::AccessorHandle &view) const;
  detail::NativeHandle image_in(backend name, const detail::ImageAccess &view) const;

  scythe::runtime::InteropScope *scope_;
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
