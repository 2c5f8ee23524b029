#pragma once

#include "backends/opencl/loader.hpp"

namespace scythe::backend::opencl {

/// What the device lacks of what Scythe needs, to follow its name; empty if nothing.
std::string shortcoming_of(cl_device_id device);

DeviceInfo describe_device(cl_device_id device);

/// The sizes at which the device's own sub-groups can do what kernels need.
std::vector<std::size_t> own_sub_group_sizes(cl_device_id device);

/// The options that make the device's compiler as accurate as the other back ends.
std::string build_options_for(cl_device_id device);

} // namespace scythe::backend::opencl
