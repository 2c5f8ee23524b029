#pragma once

#include "runtime/backend.hpp"

namespace scythe::backend::cuda {

using Extent = std::array<std::size_t, 3>;

/// How the work-items of a `range` launch fall into blocks.
struct RangeShape {
  /// Threads along each axis.
  Extent block;
  /// The work-items that a block covers along each axis.
  Extent span;
  /// May be more than one grid can have.
  Extent blocks;
};

RangeShape shape_range(const Extent &global_size, unsigned dimensions, unsigned items_per_thread,
                       unsigned multiprocessors);

} // namespace scythe::backend::cuda
