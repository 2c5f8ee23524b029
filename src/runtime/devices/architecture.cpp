#include "runtime/devices/architecture.hpp"

#include <sycl/ext/oneapi/experimental/device_architecture.hpp>

using sycl::ext::oneapi::experimental::architecture;
using sycl::ext::oneapi::experimental::device_global;

// The variable itself is the CPU's copy.
constinit device_global<architecture> sycl::detail::running_architecture{architecture::x86_64};

namespace scythe::runtime {
namespace {

architecture architecture_named(const std::string &wanted) {
  static constexpr std::pair<const char *, architecture> known[] = {
#define __SYCL_ARCHITECTURE(name, number) {#name, architecture::name},
#define __SYCL_ARCHITECTURE_ALIAS(name, other)
#include <sycl/ext/oneapi/experimental/device_architecture.def>
  };
  for (const auto &[name, value] : known)
    if (name == wanted)
      return value;
  return architecture::unknown;
}

} // namespace

architecture architecture_of(const Device &device) {
  return architecture_named(device.info().architecture);
}

void publish_architecture(const abi::KernelDescriptor &kernel, backend::Device &device) {
  for (const abi::DeviceGlobal &global : std::span(kernel.globals, kernel.global_count)) {
    if (global.host_address != &sycl::detail::running_architecture)
      continue;
    const architecture own = architecture_named(device.info().architecture);
    device.address_of({global.host_address, &own, sizeof own});
  }
}

} // namespace scythe::runtime
