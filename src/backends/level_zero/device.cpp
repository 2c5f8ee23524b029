#include "backends/level_zero/device.hpp"

#include "backends/level_zero/stream.hpp"
#include "backends/spirv/kernel.hpp"

namespace scythe::backend::level_zero {

ZeDevice::ZeDevice(Driver &driver, ze_device_handle_t handle, ze_context_handle_t context)
    : info_(describe_device(driver, handle)), clock_(handle), session_(driver, handle, context),
      interop_(make_interop(*this)) {}

std::unique_ptr<Stream> ZeDevice::create_stream(Priority priority) {
  return std::make_unique<ZeStream>(*this, session_, clock_, priority);
}

std::uint64_t ZeDevice::free_memory_bytes() {
  std::uint64_t bytes = info_.global_memory_bytes;
  const ze_scythe_device_t name = session_.driver.name_of(session_.device);
  if (info_.knows_free_memory)
    session_.driver.scythe->get_free_memory(&name, &bytes);
  return bytes;
}

void *ZeDevice::address_of(const abi::DeviceGlobal &global) {
  void *copy = nullptr;
  const ze_scythe_device_t name = session_.driver.name_of(session_.device);
  if (session_.driver.scythe)
    session_.driver.scythe->get_global(&name, &global, &copy);
  else
    session_.keep(copy = globals_.address_of(global));
  return copy;
}

std::unique_ptr<Kernel> ZeDevice::prepare(const abi::Kernel &kernel, std::string_view name,
                                          std::span<const KernelRegistration> registrations) {
  return load_kernel(*this, session_, kernel, name, registrations);
}

bool ZeDevice::check_code(std::string_view name,
                          std::span<const KernelRegistration> registrations) {
  if (session_.driver.scythe)
    return false;
  spirv::choose_code(name, registrations, info_, {});
  return true;
}

void ZeDevice::forget(const abi::ModuleDescriptor &module) {
  if (session_.driver.scythe)
    session_.driver.scythe->forget_module(&module);
  else
    globals_.forget(module);
}

} // namespace scythe::backend::level_zero
