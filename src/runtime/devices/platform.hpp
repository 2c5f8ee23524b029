// Finds devices, starting each back end only when something could come of it.
#pragma once

#include "runtime/devices/device.hpp"

#include <sycl/backend_types.hpp>

#include <deque>
#include <mutex>

namespace scythe::runtime {

class DeviceFilter;

/// One back end. Platforms live until the process ends.
class Platform {
public:
  Platform(const backend::Backend &row, const DeviceFilter &filter);

  /// As ONEAPI_DEVICE_SELECTOR spells it.
  std::string_view selector_name() const { return row_.name; }
  sycl::backend backend() const { return backend_; }

  /// Those that ONEAPI_DEVICE_SELECTOR admits.
  std::vector<Device *> devices(sycl::info::device_type type = sycl::info::device_type::all);
  /// Why `devices()` is empty.
  std::string diagnosis();

  // Only for a platform that has devices.
  const backend::Platform &info() const { return found_; }
  const std::shared_ptr<Context> &default_context() const { return default_context_; }

private:
  bool may_have(sycl::info::device_type type) const;
  void discover();
  /// Admits whichever of the device and its sub-devices the filter names.
  void consider(Device &device, const std::vector<std::size_t> &path);

  const backend::Backend &row_;
  const DeviceFilter &filter_;
  sycl::backend backend_;

  std::once_flag discovered_;
  backend::Platform found_;
  std::deque<Device> whole_devices_;
  std::vector<Device *> admitted_;
  std::shared_ptr<Context> default_context_;
};

/// Every back end, even those without devices. The first call reads ONEAPI_DEVICE_SELECTOR.
std::deque<Platform> &all_platforms();

std::vector<Device *> find_devices(sycl::info::device_type type);

/// Says what there is instead, after a search that found nothing.
std::string describe_available_devices();

} // namespace scythe::runtime
