// What the non-uniform groups have in common.
#pragma once

#include <sycl/detail/lane_collectives.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// Some lanes of a sub-group, numbered in order. They are part `index` of `count`.
class PartOfSubGroup {
public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = std::uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  id<1> get_group_id() const { return get_group_linear_id(); }
  id<1> get_local_id() const { return get_local_linear_id(); }
  range<1> get_group_range() const { return get_group_linear_range(); }
  range<1> get_local_range() const { return get_local_linear_range(); }

  std::uint32_t get_group_linear_id() const { return index_; }
  std::uint32_t get_group_linear_range() const { return count_; }
  std::uint32_t get_local_linear_id() const { return __builtin_popcount(members_ & lanes_below()); }
  std::uint32_t get_local_linear_range() const { return __builtin_popcount(members_); }

  bool leader() const { return get_local_linear_id() == 0; }

private:
  friend Make;
  friend struct ScatteredLanes;
  explicit PartOfSubGroup(Lanes members, std::uint32_t index = 0, std::uint32_t count = 1)
      : members_(members), index_(index), count_(count) {}

  Lanes members_;
  std::uint32_t index_;
  std::uint32_t count_;
};

template <typename Part, typename... Args> Part make_part(Args... args) {
  return Make::of<Part>(Make::of<PartOfSubGroup>(args...));
}

/// The `LaneLayout` of any part.
struct ScatteredLanes {
  static constexpr bool is_whole = false;

  static Lanes members(const PartOfSubGroup &g) { return g.members_; }

  /// A binary search for the last lane that has no more than `local_id` members below it.
  static std::uint32_t lane(const PartOfSubGroup &g, std::uint32_t local_id) {
    std::uint32_t found = 0;
    for (std::uint32_t step = scythe::abi::max_sub_group_size / 2; step != 0; step /= 2) {
      const std::uint32_t below = __builtin_popcount(g.members_ & ((1U << (found + step)) - 1));
      found += below <= local_id ? step : 0;
    }
    return found;
  }
};

struct ConsecutiveLanes : ScatteredLanes {
  static std::uint32_t lane(const PartOfSubGroup &g, std::uint32_t local_id) {
    return lowest(members(g)) + local_id;
  }
};

} // namespace detail
SCYTHE_END_SYCL
