#pragma once

#include "compiler/kernel_ir/call_graph.hpp"

namespace scythe::frontend {

/// Readies the host's copy of the kernels for the reference path: a failed `assert` becomes the
/// launch's error, and the optimiser may neither merge nor split a group operation.
void prepare_reference_path(llvm::Module &host, const FunctionSet &device_code);

} // namespace scythe::frontend
