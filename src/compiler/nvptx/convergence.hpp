#pragma once

#include <llvm/ADT/DenseSet.h>

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
} // namespace llvm

namespace scythe::nvptx {

/// Whether `instruction` is a barrier or a sub-group operation.
bool is_meeting(const llvm::Instruction &instruction);

/// The blocks that some lanes of a warp may run while others are on their way to a different
/// meeting. A lane that will meet nobody again does not count: it exits, and PTX waits only for
/// lanes that have not. Loops should have one latch.
llvm::DenseSet<const llvm::BasicBlock *> find_divergent_blocks(llvm::Function &kernel);

} // namespace scythe::nvptx
