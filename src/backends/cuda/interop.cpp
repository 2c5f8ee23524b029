#include "backends/cuda/facets.hpp"
#include "backends/cuda/kernel.hpp"
#include "backends/cuda/stream.hpp"
#include "backends/cuda/transfer.hpp"

namespace scythe::backend::cuda {
namespace {

NativeStream &native(Stream &stream) { return static_cast<NativeStream &>(stream); }
const CudaKernel &native(const Kernel &kernel) { return static_cast<const CudaKernel &>(kernel); }

class CudaInterop final : public Interop {
public:
  CudaInterop(Context &context, Clock &clock, const DeviceInfo &info)
      : context_(context), clock_(clock), info_(info) {}

  NativeHandle device_handle() override { return context_.device(); }
  NativeHandle enter_context() override { return to_address(context_.enter()); }

  NativeHandle handle_of(Stream &stream) override { return to_address(native(stream).handle()); }

  std::unique_ptr<Stream> adopt_stream(NativeHandle stream) override {
    auto *handle = reinterpret_cast<StreamHandle>(stream);
    ContextHandle own = context_.enter();
    ContextHandle owner = nullptr;
    if (driver().stream_context(handle, &owner) != Result::success || owner != own)
      return nullptr;
    return borrow_stream(context_, clock_, handle);
  }

  Ticket count_native_work(Stream &stream) override { return native(stream).count_native_work(); }

  NativeHandle event_for(Stream &stream, Ticket ticket) override {
    context_.enter();
    return to_address(native(stream).events.event_for(native(stream).handle(), ticket));
  }

  Ticket adopt_event(Stream &stream, NativeHandle event, std::shared_ptr<void>) override {
    auto *handle = reinterpret_cast<EventHandle>(event);
    context_.enter();
    check(driver().stream_follow(native(stream).handle(), handle, 0), "wait for a native event");
    const Ticket ticket = count_native_work(stream);
    native(stream).events.adopt(ticket, handle);
    return ticket;
  }

  std::size_t bytes_from(const void *address) override {
    context_.enter();
    const Remainder remainder = remainder_of(address);
    return remainder.device == context_.device() ? remainder.bytes : 0;
  }

  std::unique_ptr<Kernel> adopt_kernel(NativeHandle function) override {
    return std::make_unique<CudaKernel>(context_, info_,
                                        reinterpret_cast<FunctionHandle>(function));
  }
  NativeHandle module_of(const Kernel &kernel) override {
    return to_address(native(kernel).module());
  }
  NativeHandle function_of(const Kernel &kernel) override {
    return to_address(native(kernel).function());
  }

private:
  Context &context_;
  Clock &clock_;
  const DeviceInfo &info_;
};

} // namespace

std::unique_ptr<Interop> make_interop(Context &context, Clock &clock, const DeviceInfo &info) {
  return std::make_unique<CudaInterop>(context, clock, info);
}

} // namespace scythe::backend::cuda
