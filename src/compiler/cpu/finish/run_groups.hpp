#pragma once

#include "compiler/cpu/body.hpp"
#include "compiler/kernel_ir/kernel.hpp"

namespace scythe::cpu {

struct FinishedBody {
  llvm::Function *function;
  Variant variant;
  /// For each vector of a group; 0 if the body has no barriers.
  std::uint64_t scratch_bytes;
};

/// Builds the `abi::CpuFunction` of a kernel: it picks the first body that suits the launch, and
/// calls it for every vector of every group, round after round if it stops at barriers.
/// The last body is flat, so it suits all. In a `range` kernel, up to `band` rows, a power of two,
/// take turns vector by vector.
llvm::Function &build_runner(llvm::Function &kernel, llvm::ArrayRef<FinishedBody> bodies,
                             unsigned band);

} // namespace scythe::cpu
