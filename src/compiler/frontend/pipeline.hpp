#pragma once

#include "compiler/frontend/diagnostics.hpp"
#include "compiler/frontend/linking/bundle.hpp"

namespace scythe::frontend {

/// Compiles the kernels of an unoptimised host module for every target, and embeds the images.
/// Those that need a function of another file go into a bundle instead.
llvm::Error compile_kernels(llvm::Module &host, const Options &options, const Reporter &report);

/// Does the same for the kernels of a whole program's bundles, and embeds them in `program.host`.
llvm::Error link_kernels(JoinedBundles &program, Options options, const Reporter &report);

} // namespace scythe::frontend
