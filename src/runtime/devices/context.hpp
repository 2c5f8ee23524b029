// A group of devices. It holds no resources, unless it was made from a native context.
#pragma once

#include "runtime/devices/device.hpp"

#include <sycl/exception.hpp>
#include <sycl/property_list.hpp>

#include <algorithm>

namespace scythe::runtime {

class NativeContext;

class Context {
public:
  Context(std::vector<Device *> devices, sycl::async_handler on_error,
          sycl::property_list properties, std::shared_ptr<NativeContext> native = nullptr)
      : devices_(std::move(devices)), on_error_(std::move(on_error)),
        properties_(std::move(properties)), native_(std::move(native)) {}

  Platform &platform() const { return devices_.front()->platform(); }
  const std::vector<Device *> &devices() const { return devices_; }
  /// The sub-devices of its devices count too.
  bool contains(const Device &device) const {
    return std::ranges::any_of(devices_, [&](Device *member) { return device.is_within(*member); });
  }

  /// What does the work of a member in this context: the member itself, or its twin.
  Device &worker_for(Device &member) const;

  /// May be empty.
  const sycl::async_handler &on_error() const { return on_error_; }
  const sycl::property_list &properties() const { return properties_; }

private:
  std::vector<Device *> devices_;
  sycl::async_handler on_error_;
  sycl::property_list properties_;
  std::shared_ptr<NativeContext> native_;
};

} // namespace scythe::runtime
