// A phase is what a body runs from its start, or from one barrier, until it stops again. The one
// from the start has the number 0, and so has the state of having returned.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include <cstdint>
#include <vector>

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::cpu {

inline constexpr std::uint32_t returned_state = 0;
/// Set in the state while the vector waits at a root barrier.
inline constexpr std::uint32_t root_barrier_bit = 1U << 31;

struct SplitBody {
  bool has_barriers = false;
  /// For each vector. Unless they are in step, its first word is the vector's state.
  std::uint64_t scratch_bytes = 0;
  /// For vectors in step: the group's state, and then the saved values that they agree on.
  std::uint64_t group_state_bytes = 0;
  /// For vectors in step, the states that each phase may end in.
  std::vector<llvm::SmallVector<unsigned, 2>> next_states;

  /// Whether all vectors of a group are always in the same phase.
  bool is_in_step() const { return !next_states.empty(); }
};

/// Makes a body stop at each group barrier, and go on from there when it is next called. What lives
/// across a barrier is saved, unless it is cheap to compute again.
SplitBody split_at_barriers(llvm::Function &body);

} // namespace scythe::cpu
