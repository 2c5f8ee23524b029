// CUB's operations on a tile that a work-group holds.
#pragma once

#include <scythe/compat/block/load_store.hpp>
#include <scythe/compat/block/radix_sort.hpp>
#include <scythe/compat/block/scans.hpp>
#include <sycl/sycl.hpp>
#include <syclcompat/defs.hpp>
#include <syclcompat/math.hpp>

namespace syclcompat::group {
#include <scythe/compat/names/block.inc>
} // namespace syclcompat::group
