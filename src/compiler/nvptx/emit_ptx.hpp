#pragma once

#include "compiler/common/lowering.hpp"
#include "compiler/nvptx/write_image.hpp"

namespace scythe::nvptx {

/// Generates one kernel's own PTX module for `architecture`, and another for a newer one if the
/// kernel has code that only that can run.
CompiledKernel emit_ptx(const Entry &entry, unsigned architecture, const LowerOptions &options);

} // namespace scythe::nvptx
