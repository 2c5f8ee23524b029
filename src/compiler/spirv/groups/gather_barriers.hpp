#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::spirv {

/// In SPIR-V every work-item must come to the same barrier, while for Scythe one that has returned
/// counts as arrived. Unless all provably do, this gathers the kernel's barriers into one at a hub.
void gather_barriers(llvm::Function &kernel);

} // namespace scythe::spirv
