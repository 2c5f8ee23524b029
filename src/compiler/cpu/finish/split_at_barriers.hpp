#pragma once

#include <cstdint>

namespace llvm {
class Function;
} // namespace llvm

namespace scythe::cpu {

/// What the first word of a vector's scratch holds once it has returned.
inline constexpr std::uint32_t returned_state = 0;
/// Set in that word while the vector waits at a root barrier.
inline constexpr std::uint32_t root_barrier_bit = 1U << 31;

/// Makes a body stop at each group barrier, and go on from there when it is next called with
/// `resuming` set. What lives across a barrier moves to the vector's scratch, unless it is cheap to
/// compute again. Returns the size of that scratch: 0 for a body without barriers.
std::uint64_t split_at_barriers(llvm::Function &body);

} // namespace scythe::cpu
