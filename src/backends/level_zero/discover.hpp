#pragma once

#include "runtime/backend.hpp"

namespace scythe::backend {

/// One platform for each of the loader's drivers.
std::vector<Platform> discover_level_zero();

} // namespace scythe::backend
