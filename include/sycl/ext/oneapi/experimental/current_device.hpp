// A device for each host thread, which is the default one until it is set.
#pragma once

#include <sycl/device.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental::this_thread {

SCYTHE_API device get_current_device();
SCYTHE_API void set_current_device(const device &chosen);

} // namespace ext::oneapi::experimental::this_thread
SCYTHE_END_SYCL
