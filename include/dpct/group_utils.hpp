// CUB's operations on a tile that a work-group holds.
#pragma once

#include <dpct/dpct.hpp>
#include <scythe/compat/block/load_store.hpp>
#include <scythe/compat/block/radix_sort.hpp>
#include <scythe/compat/block/scans.hpp>

namespace dpct::group {
#include <scythe/compat/names/block.inc>
} // namespace dpct::group
