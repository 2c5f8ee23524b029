#pragma once

#include "compiler/frontend/options.hpp"

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Drops what only the host's code generator and linker care about: its processor, its linkage,
/// `-O0`'s ban on optimisation, and all debug information but lines.
void strip_host_details(llvm::Module &module, const Options &options);

} // namespace scythe::frontend
