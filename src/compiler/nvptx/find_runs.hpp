#pragma once

#include <llvm/ADT/SmallVector.h>

#include <cstdint>

namespace llvm {
class CastInst;
class Function;
class Instruction;
} // namespace llvm

namespace scythe::nvptx {

/// Loads whose addresses are a constant number of elements apart, or else one store. Each goes one
/// element further for the next work-item along axis 0.
struct Run {
  struct Access {
    llvm::Instruction *instruction;
    /// In elements, from `anchor`.
    std::int64_t offset;
  };

  llvm::SmallVector<Access> accesses;
  /// The one in the middle, which is the likeliest to be aligned.
  llvm::Instruction *anchor = nullptr;
  unsigned element_bytes = 0;
  /// What widens the anchor's index, if that has 32 bits. The offsets then hold only while the
  /// index is more than `reach` away from wrapping.
  llvm::CastInst *widening = nullptr;
  std::int64_t reach = 0;
};

/// The runs of a `range` kernel of one block, with those of its stores last. Empty unless it is a
/// stencil that would make at most half the accesses if a thread ran `items` neighbours along axis
/// 0. Every address of a run can be computed for any id, in range or not.
llvm::SmallVector<Run> find_runs(llvm::Function &kernel, unsigned items);

} // namespace scythe::nvptx
