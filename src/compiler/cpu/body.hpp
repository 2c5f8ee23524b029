// A body is a kernel made for one variant, with its position as arguments. It runs one work-item
// until it is widened, and one vector of them afterwards, when the arguments are those of lane 0.
#pragma once

#include <llvm/IR/Function.h>

namespace scythe::cpu {

/// How the work-items of a group fill vectors.
enum class Layout {
  /// Every vector is full and lies within one row. Ids fit an `int`, and there is no offset.
  rows,
  /// By local linear id: any launch.
  flat,
};

struct Variant {
  unsigned width;
  Layout layout;
  /// Whether lane 0's id may be no multiple of the width, so that an output can start a cache line.
  bool starts_anywhere = false;
  /// The launch's axis along which the lanes lie. To the body and its runner, that is axis 0.
  unsigned lane_axis = 0;
  /// Whether a flat body takes neighbouring groups for one, so that narrow ones fill its vectors.
  bool joins_groups = false;
};

/// How many groups it then takes at most: enough to make their rows a multiple of any width.
inline constexpr unsigned max_joined_groups = 64;

/// Turns an axis of the launch into that of a body, and back.
inline constexpr unsigned turned(unsigned axis, unsigned lane_axis) {
  return axis == 0 ? lane_axis : axis == lane_axis ? 0 : axis;
}

/// The arguments of a body, in order. A flat body takes the local linear id as `local_x`, and
/// works out its other local ids and its global ids by itself.
enum class Input : unsigned {
  closure,
  context,
  local_memory,
  /// This vector's share of the group's scratch.
  scratch,
  group_x,
  group_y,
  group_z,
  local_x,
  local_y,
  local_z,
  global_x,
  global_y,
  global_z,
  /// The work-items in a row of all the groups that a body joins.
  joined_row,
  /// The vector's place in its group.
  sub_group,
  lane,
  /// How many lanes of a flat body hold work-items; it may exceed the width.
  lane_count,
  /// Where a body with barriers goes on. Unless its vectors are in step, any number but 0 means the
  /// barrier that this one last reached.
  phase,
  /// What vectors in step save across barriers together.
  group_state,
  /// Where a body that starts anywhere notes, as an `i64`, how many work-items its output is short
  /// of the next cache line.
  shortfall,
};

inline constexpr unsigned input_count = static_cast<unsigned>(Input::shortfall) + 1;

inline constexpr unsigned index_of(Input input, unsigned axis = 0) {
  return static_cast<unsigned>(input) + axis;
}

inline llvm::Argument *input(const llvm::Function &body, Input input, unsigned axis = 0) {
  return body.getArg(index_of(input, axis));
}

/// Marks an access to private memory that is interleaved by lane: no other thread can see it, and
/// where one lane's element exists, so do all.
inline constexpr llvm::StringLiteral interleaved_mark = "scythe.interleaved";

/// Marks a store that each work-item makes once, to an array that the kernel never reads.
inline constexpr llvm::StringLiteral output_mark = "scythe.output";

/// Marks a load that moves far from one round of its loop to the next.
inline constexpr llvm::StringLiteral leap_mark = "scythe.leap";

/// Marks the first of the loads by which a group reads a block in stripes, with their number.
inline constexpr llvm::StringLiteral stripes_mark = "scythe.stripes";

/// The attribute of a widened body that gathers or scatters as a matter of course.
inline constexpr llvm::StringLiteral gathers_attribute = "scythe-gathers";

/// Marks an `alloca` whose contents never live across a barrier.
inline constexpr llvm::StringLiteral temporary_mark = "scythe.temporary";

} // namespace scythe::cpu
