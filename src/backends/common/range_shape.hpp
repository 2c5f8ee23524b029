#pragma once

#include "runtime/backend.hpp"

namespace scythe::backend {

using Extent = std::array<std::size_t, 3>;

/// How the work-items of a `range` launch fall into blocks of threads.
struct RangeShape {
  /// Threads along each axis.
  Extent block;
  /// The work-items that a block covers along each axis.
  Extent span;
  /// May be more than one grid can have.
  Extent blocks;
};

/// A thread runs `repeats` work-items. A block has at most `max_threads`, a power of two.
RangeShape shape_range(const Extent &global_size, const Extent &repeats, std::size_t max_threads,
                       const DeviceInfo &device);

} // namespace scythe::backend
