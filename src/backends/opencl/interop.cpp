#include "backends/opencl/interop.hpp"

#include "backends/opencl/modules.hpp"
#include "backends/opencl/opaque_memory.hpp"
#include "backends/opencl/stream.hpp"

namespace scythe::backend::opencl {
namespace {

QueueStream &native(Stream &stream) { return static_cast<QueueStream &>(stream); }

/// Calls `visit` with the object, and with its kind's ways to retain, release and count it.
auto with_counting(NativeKind kind, NativeHandle handle, auto visit) {
  const Loader &cl = api();
  switch (kind) {
  case NativeKind::device:
    return visit(as<cl_device_id>(handle), cl.clRetainDevice, cl.clReleaseDevice,
                 cl.clGetDeviceInfo, CL_DEVICE_REFERENCE_COUNT);
  case NativeKind::context:
    return visit(as<cl_context>(handle), cl.clRetainContext, cl.clReleaseContext,
                 cl.clGetContextInfo, CL_CONTEXT_REFERENCE_COUNT);
  case NativeKind::queue:
    return visit(as<cl_command_queue>(handle), cl.clRetainCommandQueue, cl.clReleaseCommandQueue,
                 cl.clGetCommandQueueInfo, CL_QUEUE_REFERENCE_COUNT);
  case NativeKind::event:
    return visit(as<cl_event>(handle), cl.clRetainEvent, cl.clReleaseEvent, cl.clGetEventInfo,
                 CL_EVENT_REFERENCE_COUNT);
  case NativeKind::module:
    return visit(as<cl_program>(handle), cl.clRetainProgram, cl.clReleaseProgram,
                 cl.clGetProgramInfo, CL_PROGRAM_REFERENCE_COUNT);
  case NativeKind::kernel:
    return visit(as<cl_kernel>(handle), cl.clRetainKernel, cl.clReleaseKernel, cl.clGetKernelInfo,
                 CL_KERNEL_REFERENCE_COUNT);
  default:
    return visit(as<cl_mem>(handle), cl.clRetainMemObject, cl.clReleaseMemObject,
                 cl.clGetMemObjectInfo, CL_MEM_REFERENCE_COUNT);
  }
}

class DeviceInterop final : public OpenClInterop {
public:
  explicit DeviceInterop(OpenClDevice &device) : device_(device), context_(device.context()) {}

  bool retain(NativeKind kind, NativeHandle handle) override {
    check(with_counting(kind, handle,
                        [](auto object, auto retain, auto...) { return retain(object); }),
          "retain an object");
    return true;
  }

  void release(NativeKind kind, NativeHandle handle) override {
    check(with_counting(kind, handle,
                        [](auto object, auto, auto release, auto...) { return release(object); }),
          "release an object");
  }

  std::uint32_t reference_count(NativeKind kind, NativeHandle handle) override {
    return with_counting(kind, handle, [](auto object, auto, auto, auto get, cl_uint count) {
      return ask<cl_uint>(get, object, count);
    });
  }

  NativeHandle platform_handle() override { return to_handle(context_.driver->platform); }
  NativeHandle device_handle() override { return to_handle(context_.device); }
  NativeHandle enter_context() override { return to_handle(context_.handle()); }

  bool platform_has(std::string_view extension) override {
    return has_word(
        ask_text(api().clGetPlatformInfo, context_.driver->platform, CL_PLATFORM_EXTENSIONS),
        extension);
  }
  bool device_has(std::string_view extension) override {
    return has_word(ask_text(api().clGetDeviceInfo, context_.device, CL_DEVICE_EXTENSIONS),
                    extension);
  }

  bool is_in_context(NativeHandle context) override {
    return std::ranges::count(ask_list<cl_device_id>(api().clGetContextInfo,
                                                     as<cl_context>(context), CL_CONTEXT_DEVICES),
                              context_.device) != 0;
  }

  std::unique_ptr<Device> adopt_context(NativeHandle context) override {
    if (!is_in_context(context))
      return nullptr;
    return std::make_unique<OpenClDevice>(context_.driver, context_.device,
                                          as<cl_context>(context));
  }

  void leave_context() override {
    completed_ = {};
    device_.clear_context();
  }

  NativeHandle handle_of(Stream &stream) override { return to_handle(native(stream).handle()); }

  std::unique_ptr<Stream> adopt_stream(NativeHandle stream) override {
    auto *queue = as<cl_command_queue>(stream);
    if (!queue ||
        ask<cl_context>(api().clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT) !=
            context_.handle() ||
        ask<cl_device_id>(api().clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE) != context_.device)
      return nullptr;
    return std::make_unique<QueueStream>(device_, context_, Queue::share(queue));
  }

  Ticket count_native_work(Stream &stream) override { return native(stream).count_native_work(); }
  NativeHandle event_for(Stream &stream, Ticket ticket) override {
    return to_handle(native(stream).event_for(ticket));
  }
  void let_go(Stream &stream) override { native(stream).let_go(); }

  NativeHandle completed_event() override {
    std::call_once(has_completed_, [this] { completed_ = make_completed_event(context_); });
    return to_handle(completed_.get());
  }

  Ticket adopt_event(Stream &stream, NativeHandle event, std::shared_ptr<void>) override {
    check_context_of(as<cl_event>(event));
    return native(stream).adopt_event(as<cl_event>(event));
  }

  NativeHandle merge_events(std::span<const NativeHandle> handles) override {
    std::vector<cl_event> events;
    for (const NativeHandle handle : handles)
      check_context_of(events.emplace_back(as<cl_event>(handle)));
    const Queue queue = QueueStream::make_queue(context_);
    cl_event merged = nullptr;
    check(api().clEnqueueMarkerWithWaitList(queue.get(), events.size(), events.data(), &merged),
          "merge events");
    api().clFlush(queue.get());
    return to_handle(merged);
  }

  std::size_t bytes_from(const void *address) override {
    const auto fact = [&](cl_mem_info_intel which) {
      return ask<std::uintptr_t>(context_.usm().clGetMemAllocInfoINTEL, context_.handle(), address,
                                 which);
    };
    const std::uintptr_t start = fact(CL_MEM_ALLOC_BASE_PTR_INTEL);
    return start != 0 ? start + fact(CL_MEM_ALLOC_SIZE_INTEL) - to_handle(address) : 0;
  }
  std::size_t bytes_of(NativeHandle memory) override {
    return size_of_buffer(context_, as<cl_mem>(memory));
  }

  std::unique_ptr<OpaqueMemory> adopt_opaque(NativeHandle memory,
                                             const MemoryShape &shape) override {
    return borrow_memory(as<cl_mem>(memory), shape);
  }
  std::unique_ptr<OpaqueMemory> create_opaque(const MemoryShape &shape) override {
    return create_memory(context_, shape);
  }

  MemoryShape shape_of_image(NativeHandle image) override {
    return describe_image(context_, as<cl_mem>(image));
  }

  std::unique_ptr<Kernel> adopt_kernel(NativeHandle function) override {
    return make_native_kernel(context_, as<cl_kernel>(function));
  }
  int argument_count(NativeHandle function) override {
    return ask<cl_int>(api().clGetKernelInfo, as<cl_kernel>(function), CL_KERNEL_NUM_ARGS);
  }
  NativeHandle function_of(const Kernel &kernel) override {
    return to_handle(Launcher::of(kernel).function());
  }
  NativeHandle module_of(const Kernel &kernel) override {
    return to_handle(
        ask<cl_program>(api().clGetKernelInfo, Launcher::of(kernel).function(), CL_KERNEL_PROGRAM));
  }

  NativeHandle advance(std::vector<NativeHandle> &programs, ProgramState state) override {
    return to_handle(advance_programs(context_, programs, state).release());
  }

  SpirvModules *spirv_modules() override { return modules_.get(); }

private:
  void check_context_of(cl_event event) const {
    if (!event ||
        ask<cl_context>(api().clGetEventInfo, event, CL_EVENT_CONTEXT) != context_.handle())
      throw Error(Error::Kind::invalid, event ? "the OpenCL event belongs to another context"
                                              : "the native event is null");
  }

  OpenClDevice &device_;
  Context &context_;
  std::unique_ptr<SpirvModules> modules_ = make_spirv_modules(context_);
  std::once_flag has_completed_;
  Event completed_;
};

} // namespace

std::unique_ptr<OpenClInterop> make_interop(OpenClDevice &device) {
  return std::make_unique<DeviceInterop>(device);
}

} // namespace scythe::backend::opencl
