// CUDA's intrinsics for bits, warps and groups, and small helpers for the host.
#pragma once

#include <dpct/defs.hpp>
#include <dpct/dims.hpp>

// The host
#include <dpct/host_utils.hpp>

// Kernels
#include <dpct/math.hpp>
#include <scythe/compat/intrinsics/cooperative_groups.hpp>
#include <scythe/compat/intrinsics/warps.hpp>
#include <scythe/compat/occupancy.hpp>

namespace dpct {
#include <scythe/compat/names/intrinsics.inc>
} // namespace dpct
