#pragma once

#include "backends/cuda/driver.hpp"

namespace scythe::backend::cuda {

std::unique_ptr<Device> make_device(DeviceHandle handle, const std::string &driver_version);

} // namespace scythe::backend::cuda
