#include "runtime/driver_services.hpp"

#include "runtime/devices/architecture.hpp"
#include "runtime/kernels/diversion.hpp"

using namespace scythe;

const backend::DriverServices *__scythe_driver_services(const char *interface_hash) noexcept {
  static const backend::DriverServices services{
      backend::all_backends(),
      [](backend::LibraryKernels *kernels) { runtime::diversion = kernels; },
      runtime::publish_architecture};
  return std::string_view(interface_hash) == SCYTHE_INTERFACE_HASH ? &services : nullptr;
}
