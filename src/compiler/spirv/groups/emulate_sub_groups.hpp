#pragma once

#include "compiler/spirv/entry.hpp"

namespace scythe::spirv {

/// Carries out the kernel's sub-group operations and barriers at a hub, through local memory, as
/// devicelib/spirv/turns.hpp describes. So they work in divergent code on a device whose own
/// sub-groups are no more than its work-groups. Loops must be natural, with one latch.
void emulate_sub_groups(Entry &entry);

} // namespace scythe::spirv
