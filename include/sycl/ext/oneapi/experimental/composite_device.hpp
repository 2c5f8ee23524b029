// Cards that appear as several devices. No back end has any, so programs are told of none.
#pragma once

#include <sycl/platform.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

inline std::vector<device> get_composite_devices() { return {}; }

namespace info::device {
SCYTHE_DESCRIPTOR(device, component_devices, std::vector<::sycl::device>)
SCYTHE_DESCRIPTOR(device, composite_device, ::sycl::device)
} // namespace info::device

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
