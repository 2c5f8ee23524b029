// What a program migrated from CUDA by SYCLomatic includes.
#pragma once

/// Stands where the CUDA source tested for one of the runtime's headers.
#define __DPCT_HPP__

#include <sycl/sycl.hpp>

#include <dpct/atomic.hpp>
#include <dpct/bindless_images.hpp>
#include <dpct/defs.hpp>
#include <dpct/device.hpp>
#include <dpct/graph.hpp>
#include <dpct/image.hpp>
#include <dpct/kernel.hpp>
#include <dpct/math.hpp>
#include <dpct/memory.hpp>
#include <dpct/util.hpp>

// Migrated programs use these without including them, and without `std::`.
#include <limits.h>
#include <math.h>
