#pragma once

#include "compiler/spirv/entry.hpp"

namespace scythe::spirv {

/// No driver promises to run two work-groups at once, so one plays all those of a kernel with a
/// root barrier, each in turn until it comes to that barrier. Their private and local memory moves
/// to an `abi::SpirvRotation`. Returns whether the kernel has such a barrier.
bool rotate_groups(Entry &entry);

} // namespace scythe::spirv
