// A back end's device, as SYCL sees it. Devices live until the process ends.
#pragma once

#include "runtime/backend.hpp"

#include <sycl/info/descriptors.hpp>

namespace scythe::runtime {

class Device {
public:
  Device(Platform &platform, backend::Device &driver, std::size_t index)
      : platform_(platform), driver_(driver), info_(driver.info()), index_(index) {}

  Platform &platform() const { return platform_; }
  backend::Device &driver() const { return driver_; }
  const backend::DeviceInfo &info() const { return info_; }
  /// Its number in ONEAPI_DEVICE_SELECTOR.
  std::size_t index() const { return index_; }

  sycl::info::device_type type() const;
  /// `wanted` may also be `all`.
  bool is(sycl::info::device_type wanted) const;
  bool has(sycl::aspect feature) const;

private:
  Platform &platform_;
  backend::Device &driver_;
  const backend::DeviceInfo &info_;
  std::size_t index_;
};

} // namespace scythe::runtime
