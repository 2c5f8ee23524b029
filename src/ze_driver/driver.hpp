// Drivers and devices, which live until the process ends. Each platform of a back end is a driver,
// because only its own devices can share memory.
#pragma once

#include "runtime/driver_services.hpp"
#include "runtime/spirv_modules.hpp"
#include "ze_driver/api.hpp"

namespace scythe::ze {

struct Driver;

struct Device {
  using Handle = ze_device_handle_t;

  Driver &driver;
  backend::Device &worker;
  const backend::DeviceInfo &info;
  /// SCYTHE_ZE_DEVICE_TYPE may have made it so.
  bool is_gpu;
  /// Among those of all drivers, before ZE_AFFINITY_MASK hides any.
  std::size_t number;

  Handle handle() { return reinterpret_cast<Handle>(this); }
  /// Null if it takes only native modules.
  backend::SpirvModules *spirv_modules() const;
};

struct Driver {
  using Handle = ze_driver_handle_t;

  backend::Platform platform;
  /// At least one.
  std::vector<Device *> devices;
};

const backend::DriverServices &services();
/// Whether SCYTHE_ZE_TRACE asks for each launch to be reported.
bool traces_launches();

/// On the scale of `std::chrono::steady_clock`, which is every device's timer.
std::uint64_t now();

} // namespace scythe::ze
