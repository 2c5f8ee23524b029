// Finds devices, starting each back end only when something could come of it.
#pragma once

#include "runtime/devices/device.hpp"

#include <sycl/backend_types.hpp>

#include <deque>
#include <mutex>

namespace scythe::runtime {

class DeviceFilter;

/// One driver of a back end. Platforms live until the process ends.
class Platform {
public:
  /// Its devices are numbered from `first_index`.
  Platform(sycl::backend backend, backend::Platform found, const DeviceFilter &filter,
           std::size_t first_index);

  sycl::backend backend() const { return backend_; }
  const backend::Platform &info() const { return found_; }

  /// Those that ONEAPI_DEVICE_SELECTOR admits.
  std::vector<Device *> devices(sycl::info::device_type type = sycl::info::device_type::all) const;
  /// Only for a platform that has devices.
  const std::shared_ptr<Context> &default_context() const { return default_context_; }

private:
  /// Admits whichever of the device and its sub-devices the filter names.
  void consider(Device &device, const DeviceFilter &filter, const std::vector<std::size_t> &path);

  sycl::backend backend_;
  backend::Platform found_;
  std::deque<Device> whole_devices_;
  std::vector<Device *> admitted_;
  std::shared_ptr<Context> default_context_;
};

/// The platforms of one back end.
class Family {
public:
  Family(const backend::Backend &row, const DeviceFilter &filter);

  /// As ONEAPI_DEVICE_SELECTOR spells it.
  std::string_view selector_name() const { return row_.name; }
  sycl::backend backend() const { return backend_; }

  /// Those in which ONEAPI_DEVICE_SELECTOR admits a device of that type.
  std::vector<Platform *> platforms(sycl::info::device_type type = sycl::info::device_type::all);
  std::vector<Device *> devices(sycl::info::device_type type = sycl::info::device_type::all);
  /// Why `devices()` is empty, or if it is not, what else was found and is not offered.
  std::string diagnosis();

private:
  bool may_have(sycl::info::device_type type) const;
  void discover();

  const backend::Backend &row_;
  const DeviceFilter &filter_;
  sycl::backend backend_;

  std::once_flag discovered_;
  std::deque<Platform> platforms_;
  std::size_t device_count_ = 0;
  std::string diagnosis_;
};

/// Every back end, even those without devices. The first call reads ONEAPI_DEVICE_SELECTOR.
std::deque<Family> &all_families();

std::vector<Device *> find_devices(sycl::info::device_type type);

/// Says what there is instead, after a search that found nothing.
std::string describe_available_devices();

} // namespace scythe::runtime
