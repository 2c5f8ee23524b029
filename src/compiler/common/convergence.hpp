#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallVector.h>

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
class LoopInfo;
} // namespace llvm

namespace scythe {

/// Whether lanes may get different results from the same operands.
bool is_source_of_variation(const llvm::Instruction &instruction);

/// Each block after those that lead to it, and a loop's exits after all of its blocks. Lanes in
/// lockstep that have parted meet again because those that are furthest behind go first.
llvm::SmallVector<llvm::BasicBlock *> lockstep_order(llvm::Function &function,
                                                     const llvm::LoopInfo &loops);

/// Whether `instruction` is a barrier or a sub-group operation.
bool is_meeting(const llvm::Instruction &instruction);

/// The blocks that some lanes of a warp may run while others are on their way to a different
/// meeting. A lane that will meet nobody again does not count: it exits, and PTX waits only for
/// lanes that have not. Loops should have one latch.
llvm::DenseSet<const llvm::BasicBlock *> find_divergent_blocks(llvm::Function &kernel);

} // namespace scythe
