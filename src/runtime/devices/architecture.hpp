#pragma once

#include "runtime/devices/device.hpp"

#include <sycl/info/architecture.hpp>

namespace scythe::runtime {

sycl::ext::oneapi::experimental::architecture architecture_of(const Device &device);

/// If the kernel uses `if_architecture_is`, gives the device the variable that it reads.
void publish_architecture(const abi::KernelDescriptor &kernel, backend::Device &device);

} // namespace scythe::runtime
