#pragma once

#include "runtime/backend.hpp"

namespace scythe::backend {

/// A platform for each driver that the ICD loader knows.
std::vector<Platform> discover_opencl();

} // namespace scythe::backend
