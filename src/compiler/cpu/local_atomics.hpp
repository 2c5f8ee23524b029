// One thread runs a whole work-group, so atomics on its local memory need not be atomic.
#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::cpu {

/// Marks the atomics of a kernel whose address is surely local.
void mark_local_atomics(llvm::Function &kernel);

/// Turns the marked atomics into plain accesses, once lanes take them one at a time.
void relax_local_atomics(llvm::Function &body);

} // namespace scythe::cpu
