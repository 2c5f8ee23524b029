// CUDA's intrinsics for bits, warps and groups, and small helpers for the host.
#pragma once

#include <syclcompat/defs.hpp>
#include <syclcompat/dims.hpp>

// The host
#include <syclcompat/host_utils.hpp>

// Kernels

namespace syclcompat {} // namespace syclcompat
