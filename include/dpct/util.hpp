// CUDA's intrinsics for bits, warps and groups, and small helpers for the host.
#pragma once

#include <dpct/defs.hpp>
#include <dpct/dims.hpp>

// The host
#include <dpct/host_utils.hpp>

// Kernels

namespace dpct {} // namespace dpct
