// A group of devices. Back ends have no such notion, so it holds no resources.
#pragma once

#include "runtime/devices/device.hpp"

#include <sycl/exception.hpp>
#include <sycl/property_list.hpp>

#include <algorithm>

namespace scythe::runtime {

class Context {
public:
  Context(std::vector<Device *> devices, sycl::async_handler on_error,
          sycl::property_list properties)
      : devices_(std::move(devices)), on_error_(std::move(on_error)),
        properties_(std::move(properties)) {}

  Platform &platform() const { return devices_.front()->platform(); }
  const std::vector<Device *> &devices() const { return devices_; }
  /// The sub-devices of its devices count too.
  bool contains(const Device &device) const {
    return std::ranges::any_of(devices_, [&](Device *member) { return device.is_within(*member); });
  }

  /// May be empty.
  const sycl::async_handler &on_error() const { return on_error_; }
  const sycl::property_list &properties() const { return properties_; }

private:
  std::vector<Device *> devices_;
  sycl::async_handler on_error_;
  sycl::property_list properties_;
};

} // namespace scythe::runtime
