#pragma once

#include "compiler/frontend/options.hpp"

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Lets a multiplication fuse with an addition wherever they meet, as Clang does only within one
/// expression, and drops the host's rounding mode and exception flags, which devices lack.
void relax_floating_point(llvm::Module &module, const Options &options);

} // namespace scythe::frontend
