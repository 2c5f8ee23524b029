// What is the same for all the vectors of a work-group, as `Shapes` tells of the lanes of a vector.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Instruction.h>

#include <optional>

namespace scythe::cpu {

using InstructionSet = llvm::DenseSet<const llvm::Instruction *>;

/// The values of a widened body that every vector of a group agrees on. Nothing if the vectors may
/// disagree on which barrier comes next, or on when to return.
std::optional<InstructionSet> find_group_uniform_values(llvm::Function &body);

} // namespace scythe::cpu
