// One thread runs a whole work-group, so atomics on its local memory need not be atomic.
#pragma once

namespace llvm {
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace scythe::cpu {

/// Whether an address in a kernel is surely in local memory.
bool is_local(const llvm::Value *address);

/// Marks the atomics of a kernel whose address is local.
void mark_local_atomics(llvm::Function &kernel);

bool is_local_atomic(const llvm::Instruction &instruction);

/// Turns the marked atomics into plain accesses, once lanes take them one at a time.
void relax_local_atomics(llvm::Function &body);

} // namespace scythe::cpu
