#pragma once

#include "runtime/backend.hpp"

namespace scythe::backend {

Platform discover_cpu();

} // namespace scythe::backend
