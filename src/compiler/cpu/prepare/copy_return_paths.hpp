#pragma once

#include "compiler/cpu/body.hpp"

namespace scythe::cpu {

/// A work-item that returns counts as arrived at a barrier, so its last stores must happen while
/// the other lanes wait there. Gives each branch at which lanes may turn away from all barriers
/// its own copy of the way out, which the schedule can then run at once. Returns whether it did.
bool copy_return_paths(llvm::Function &body, Variant variant);

} // namespace scythe::cpu
