#pragma once

#include "compiler/nvptx/entry.hpp"

namespace scythe::nvptx {

/// Maps the work-items of a `range` kernel to threads, and lets those past the end do nothing.
/// Where the kernel is short and straight, a thread runs several work-items in lockstep, so that
/// it has all of their loads in flight at once.
void shape_range(Entry &entry);

} // namespace scythe::nvptx
