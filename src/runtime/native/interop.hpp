#pragma once

#include "runtime/api/handles.hpp"
#include "runtime/backend_interop.hpp"
#include "runtime/devices/context.hpp"
#include "runtime/devices/platform.hpp"
#include "runtime/errors.hpp"
#include "runtime/graph/lane.hpp"

#include <sycl/context.hpp>

namespace scythe::runtime {

/// Throws unless the device is of the back end `name`.
inline backend::Interop &interop_of(const Device &device, sycl::backend name) {
  if (device.platform().backend() != name)
    fail(errc::backend_mismatch, "an object of ", device.info().name,
         " belongs to backend::", device.platform().backend(), ", not to backend::", name,
         "; check get_backend() first");
  if (device.driver().interop() == nullptr)
    fail(errc::feature_not_supported, "backend::", name, " has no native objects");
  return *device.driver().interop();
}

/// Those of every platform of the back end. Throws if there are none.
inline std::vector<Device *> devices_of(sycl::backend name) {
  for (Family &family : all_families())
    if (family.backend() == name && !family.devices().empty())
      return family.devices();
  fail(errc::backend_mismatch, "there is no device of backend::", name,
       describe_available_devices());
}

/// The devices that do a context's work.
inline std::vector<Device *> workers_of(const sycl::context &owner) {
  std::vector<Device *> workers = Handles::impl(owner)->devices();
  for (Device *&device : workers)
    device = &Handles::impl(owner)->worker_for(*device);
  return workers;
}

/// For work that belongs to no queue.
inline std::shared_ptr<Lane> spare_lane(Device &device) {
  return Lane::create(device, false, nullptr);
}

} // namespace scythe::runtime
