#pragma once

#include "compiler/cpu/finish/group_loop.hpp"

namespace scythe::cpu {

/// Builds the `abi::CpuFunction` of a kernel, which runs the first body that suits the launch. The
/// last body is flat, so it suits all. `band` is that of `run_range`.
llvm::Function &build_runner(llvm::Function &kernel, llvm::ArrayRef<FinishedBody> bodies,
                             unsigned band);

} // namespace scythe::cpu
