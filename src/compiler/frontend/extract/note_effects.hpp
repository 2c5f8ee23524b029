#pragma once

#include "compiler/kernel_ir/kernel.hpp"

namespace scythe::frontend {

/// Adds to a kernel's `KernelInfo` what its code shows: whether it raises, prints, counts on
/// lockstep, or uses any of the module's `global_count` device globals.
void note_effects(llvm::Function &kernel, unsigned global_count);

} // namespace scythe::frontend
