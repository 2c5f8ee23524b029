#pragma once

#include "compiler/frontend/options.hpp"

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Defines the C library's functions that `module` calls and that need nothing of a target.
llvm::Error link_device_library(llvm::Module &module, const Options &options);

} // namespace scythe::frontend
