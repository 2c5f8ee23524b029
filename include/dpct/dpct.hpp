// What a program migrated from CUDA by SYCLomatic includes.
#pragma once

#include <sycl/sycl.hpp>

#include <dpct/defs.hpp>
#include <dpct/util.hpp>

// Migrated programs use these without including them, and the C headers' names without `std::`.
#include <scythe/compat/standard_headers.hpp>

#include <limits.h>
#include <math.h>
