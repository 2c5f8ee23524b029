#pragma once

#include "runtime/backend.hpp"

namespace scythe::backend {

/// NVIDIA's GPUs, through the CUDA driver API.
Platform discover_cuda();

} // namespace scythe::backend
