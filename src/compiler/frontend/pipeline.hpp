#pragma once

#include "compiler/frontend/diagnostics.hpp"

namespace scythe::frontend {

/// Compiles the kernels of an unoptimised host module for every target, and embeds the images.
void compile_kernels(llvm::Module &host, const Options &options, const Reporter &report);

} // namespace scythe::frontend
