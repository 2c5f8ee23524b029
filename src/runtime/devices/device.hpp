// A back end's device, as SYCL sees it. Devices live until the process ends.
#pragma once

#include "runtime/backend.hpp"

#include <sycl/info/descriptors.hpp>

namespace scythe::runtime {

/// How a device came to be.
struct Origin {
  /// Null unless it is a sub-device.
  Device *parent = nullptr;
  sycl::info::partition_property scheme = sycl::info::partition_property::no_partition;
  sycl::info::partition_affinity_domain domain =
      sycl::info::partition_affinity_domain::not_applicable;

  auto operator<=>(const Origin &) const = default;
};

class Device {
public:
  Device(Platform &platform, backend::Device &driver, std::size_t index, Origin origin = {})
      : platform_(platform), driver_(driver), info_(driver.info()), index_(index), origin_(origin) {
  }

  /// A twin of `original`: the same device, in a native context that the user made.
  Device(Device &original, backend::Device &driver)
      : Device(original.platform_, driver, original.index_, original.origin_) {
    original_ = &original;
  }

  /// The one that the user sees.
  Device &original() const { return *original_; }
  bool is_twin() const { return original_ != this; }

  Platform &platform() const { return platform_; }
  backend::Device &driver() const { return driver_; }
  const backend::DeviceInfo &info() const { return info_; }
  /// Its number in ONEAPI_DEVICE_SELECTOR, which a sub-device shares with its parent.
  std::size_t index() const { return index_; }
  const Origin &origin() const { return origin_; }

  /// Whether it is `whole`, or was partitioned from it.
  bool is_within(const Device &whole) const {
    return original_ == whole.original_ ||
           (origin_.parent != nullptr && origin_.parent->is_within(whole));
  }

  sycl::info::device_type type() const;
  /// `wanted` may also be `all`.
  bool is(sycl::info::device_type wanted) const;
  bool has(sycl::aspect feature) const;

private:
  Platform &platform_;
  backend::Device &driver_;
  const backend::DeviceInfo &info_;
  std::size_t index_;
  Origin origin_;
  Device *original_ = this;
};

} // namespace scythe::runtime
