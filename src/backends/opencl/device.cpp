#include "backends/opencl/device.hpp"

#include "backends/opencl/describe.hpp"
#include "backends/opencl/interop.hpp"
#include "backends/opencl/stream.hpp"

namespace scythe::backend::opencl {

OpenClDevice::OpenClDevice(std::shared_ptr<Driver> driver, cl_device_id device, cl_context borrowed)
    : context_{std::move(driver), device, borrowed}, info_(describe_device(device)),
      own_sub_group_sizes_(own_sub_group_sizes(device)), interop_(make_interop(*this)) {}

OpenClDevice::~OpenClDevice() = default;

std::unique_ptr<Stream> OpenClDevice::create_stream(Priority priority) {
  return std::make_unique<QueueStream>(*this, context_,
                                       QueueStream::make_queue(context_, priority));
}

std::unique_ptr<Kernel> OpenClDevice::prepare(const abi::Kernel &kernel, std::string_view name,
                                              std::span<const KernelRegistration> registrations) {
  return make_lowered_kernel(*this, context_, functions_, kernel, name,
                             spirv::choose_code(name, registrations, info_, own_sub_group_sizes_));
}

bool OpenClDevice::check_code(std::string_view name,
                              std::span<const KernelRegistration> registrations) {
  spirv::choose_code(name, registrations, info_, own_sub_group_sizes_);
  return true;
}

void OpenClDevice::clear_context() {
  functions_.drop_all();
  allocator_.free_all();
}

} // namespace scythe::backend::opencl
