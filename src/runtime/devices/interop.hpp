#pragma once

#include "runtime/backend_facets.hpp"
#include "runtime/devices/platform.hpp"
#include "runtime/errors.hpp"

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

} // namespace scythe::runtime
