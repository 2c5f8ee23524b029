#pragma once

#include "compiler/spirv/entry.hpp"

namespace scythe::spirv {

/// Whether lanes in lockstep would do what the kernel means. They would not if the members of a
/// masked operation might come to it from different places.
bool suits_own_sub_groups(llvm::Function &kernel);

/// Leaves only the ballots, shuffles and barriers that a device's own sub-groups have.
void use_sub_groups(Entry &entry);

} // namespace scythe::spirv
