#include "backends/level_zero/device.hpp"
#include "backends/level_zero/image.hpp"
#include "backends/level_zero/stream.hpp"

namespace scythe::backend::level_zero {
namespace {

ZeStream &native(Stream &stream) { return static_cast<ZeStream &>(stream); }
NativeHandle to_handle(const void *object) { return reinterpret_cast<NativeHandle>(object); }

class ZeInterop final : public Interop {
public:
  explicit ZeInterop(ZeDevice &device) : device_(device), session_(device.session()) {}

  void release(NativeKind kind, NativeHandle handle) override {
    if (Session::has_exited())
      return;
    switch (kind) {
    case NativeKind::device:
      return;
    case NativeKind::context:
      return ze().ContextDestroy(reinterpret_cast<ze_context_handle_t>(handle));
    case NativeKind::queue:
      return destroy_queue_or_list(handle);
    case NativeKind::event:
      return ze().EventDestroy(reinterpret_cast<ze_event_handle_t>(handle));
    case NativeKind::memory:
      return ze().MemFree(session_.context(), reinterpret_cast<void *>(handle));
    case NativeKind::image:
      return ze().ImageDestroy(reinterpret_cast<ze_image_handle_t>(handle));
    case NativeKind::module:
      return ze().ModuleDestroy(reinterpret_cast<ze_module_handle_t>(handle));
    case NativeKind::kernel:
      return ze().KernelDestroy(reinterpret_cast<ze_kernel_handle_t>(handle));
    }
  }

  NativeHandle platform_handle() override { return to_handle(session_.driver.handle); }
  NativeHandle device_handle() override { return to_handle(session_.device); }
  NativeHandle enter_context() override { return to_handle(session_.context()); }

  std::unique_ptr<Device> adopt_context(NativeHandle handle) override {
    auto *context = reinterpret_cast<ze_context_handle_t>(handle);
    ze().ContextGetStatus(context);
    return std::make_unique<ZeDevice>(session_.driver, session_.device, context);
  }
  void leave_context() override { session_.close(); }

  NativeHandle handle_of(Stream &stream) override { return native(stream).share(); }
  std::unique_ptr<Stream> adopt_stream(NativeHandle handle) override {
    auto stream = stream_over(borrow_channel(session_, handle), Priority::normal);
    stream->share();
    return stream;
  }
  std::unique_ptr<Stream> create_batching_stream(Priority priority) override {
    return stream_over(make_batching_channel(session_, priority), priority);
  }
  Ticket count_native_work(Stream &stream) override { return native(stream).count_native_work(); }

  NativeHandle event_for(Stream &stream, Ticket ticket) override {
    return to_handle(native(stream).event_for(ticket));
  }
  NativeHandle completed_event() override { return to_handle(session_.completed_event()); }
  Ticket adopt_event(Stream &stream, NativeHandle event, std::shared_ptr<void> owner) override {
    return native(stream).adopt_event(reinterpret_cast<ze_event_handle_t>(event), std::move(owner));
  }
  void relay_event(Stream &stream) override { native(stream).relay_event(); }
  void let_go(Stream &stream) override { native(stream).let_go(); }

  std::size_t bytes_from(const void *address) override {
    if (address == nullptr)
      return 0;
    auto properties =
        blank<ze_memory_allocation_properties_t>(ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES);
    ze_device_handle_t home = nullptr;
    ze().MemGetAllocProperties(session_.context(), address, &properties, &home);
    if (properties.type == ZE_MEMORY_TYPE_UNKNOWN || (home != nullptr && home != session_.device))
      return 0;
    void *base = nullptr;
    std::size_t bytes = 0;
    ze().MemGetAddressRange(session_.context(), address, &base, &bytes);
    return bytes - (to_handle(address) - to_handle(base));
  }

  std::unique_ptr<OpaqueMemory> adopt_opaque(NativeHandle handle,
                                             const MemoryShape &shape) override {
    return shape.dimensions != 0
               ? borrow_image(session_, reinterpret_cast<ze_image_handle_t>(handle), shape)
               : nullptr;
  }
  std::unique_ptr<OpaqueMemory> create_opaque(const MemoryShape &shape) override {
    return shape.dimensions != 0 ? create_image(session_, shape) : nullptr;
  }

  std::unique_ptr<Kernel> adopt_kernel(NativeHandle function) override {
    return borrow_kernel(device_.info(), session_, reinterpret_cast<ze_kernel_handle_t>(function));
  }
  int argument_count(NativeHandle function) override {
    auto properties = blank<ze_kernel_properties_t>(ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES);
    ze().KernelGetProperties(reinterpret_cast<ze_kernel_handle_t>(function), &properties);
    return properties.numKernelArgs;
  }
  NativeHandle module_of(const Kernel &kernel) override {
    return to_handle(ZeKernel::of(kernel).module());
  }
  NativeHandle function_of(const Kernel &kernel) override {
    return to_handle(ZeKernel::of(kernel).handle());
  }

private:
  std::unique_ptr<ZeStream> stream_over(std::unique_ptr<Channel> channel, Priority priority) {
    return std::make_unique<ZeStream>(device_, session_, device_.clock(), priority,
                                      std::move(channel));
  }

  ZeDevice &device_;
  Session &session_;
};

} // namespace

std::unique_ptr<Interop> make_interop(ZeDevice &device) {
  return std::make_unique<ZeInterop>(device);
}

} // namespace scythe::backend::level_zero
