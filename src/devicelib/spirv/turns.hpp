// Sub-groups in software. Each work-item writes in its seat what it is waiting for; then, between
// two barriers, one of them carries out the operations whose turn has come.
#pragma once

#include <scythe/abi/builtins.hpp>

namespace scythe::spirv {

enum class Wait : std::uint8_t {
  /// It may go on, and its value is its result.
  none,
  ended,
  work_group_barrier,
  // These involve the lanes that are at the same place.
  sub_group_barrier,
  ballot,
  shuffle,
  reduce,
  // These involve the lanes of a mask. The last four are in the order of `abi::Meeting`.
  masked_barrier,
  masked_ballot,
  masked_shuffle,
  match_any,
  match_all,
};

struct Seat {
  std::uint64_t value;
  /// A mask's members, or a reduction's `abi::Combine`.
  std::uint32_t members;
  /// Rises in the order in which lanes in lockstep would come to the kernel's operations.
  std::uint16_t place;
  Wait wait;
  /// A shuffle's source lane, or the `abi::Scalar` of a reduction or a match.
  std::uint8_t detail;
};

/// In local memory.
struct Room {
  Seat seats[abi::max_work_group_size];
  bool is_over;
};

/// A kernel's `uses` has a bit for each `Wait` in it, and one of these for each type that it
/// reduces, so that it gets no code for the others.
constexpr std::uint32_t use_of(abi::Scalar type) { return 1U << 16 << static_cast<int>(type); }
constexpr std::uint32_t use_of(Wait wait) { return 1U << static_cast<int>(wait); }

} // namespace scythe::spirv
