#pragma once

#include "compiler/frontend/options.hpp"

namespace llvm {
class Module;
} // namespace llvm

namespace scythe::frontend {

/// Gives the variables that the parser saw to be `device_global`s their attribute.
void mark_device_globals(llvm::Module &host, const Options &options);

} // namespace scythe::frontend
