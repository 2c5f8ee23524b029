// The layer's list of devices, which is made once.
#pragma once

#include <scythe/device.h>
#include <sycl/device.hpp>

namespace scythe::layer {

struct Device {
  sycl::device device;
  std::string id;
  std::string selector;
  std::string name;
  std::string backend;
  std::string driver_version;
  /// Its PCI address, or else its UUID. Empty if it has neither.
  std::string place;

  scythe_device_info info() const;
  /// For messages.
  std::string title() const { return selector + " (" + name + ")"; }
};

const std::vector<Device> &all_devices();

/// Refuses a number that is too large.
const Device &device_at(std::uint32_t index);

/// Keeps one copy of each text until the process ends.
const char *lasting(std::string text);

} // namespace scythe::layer
