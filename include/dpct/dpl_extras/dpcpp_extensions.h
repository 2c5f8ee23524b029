// CUB's scans and reductions.
#pragma once

#include <dpct/group_utils.hpp>

namespace dpct::device {

using ::scythe::compat::block::segmented_reduce;

namespace experimental {
using ::scythe::compat::block::segmented_reduce;
} // namespace experimental

} // namespace dpct::device
