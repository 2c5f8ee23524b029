// What a program migrated from CUDA by hand includes.
#pragma once

#include <sycl/sycl.hpp>

#include <syclcompat/defs.hpp>
#include <syclcompat/dims.hpp>
#include <syclcompat/util.hpp>

#include <scythe/compat/standard_headers.hpp>
