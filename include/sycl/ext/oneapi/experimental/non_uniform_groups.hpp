// Groups that are parts of a sub-group.
#pragma once

#include <sycl/detail/lane_collectives.hpp>
#include <sycl/group_barrier.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// Some lanes of a sub-group, numbered in order. `Kind` tells the public types apart.
template <typename Kind> class Fragment {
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
  friend LaneLayout<Fragment>;
  explicit Fragment(Lanes members, std::uint32_t index = 0, std::uint32_t count = 1)
      : members_(members), index_(index), count_(count) {}

  Lanes members_;
  std::uint32_t index_;
  std::uint32_t count_;
};

struct ByVote;
struct ByControlFlow;
struct ByChance;
template <std::size_t Size> struct ByRun;

template <typename Kind> inline constexpr bool is_run_v = false;
template <std::size_t Size> inline constexpr bool is_run_v<ByRun<Size>> = true;

template <typename Kind> struct LaneLayout<Fragment<Kind>> {
  static constexpr bool is_whole = false;

  static Lanes members(const Fragment<Kind> &g) { return g.members_; }

  static std::uint32_t lane(const Fragment<Kind> &g, std::uint32_t local_id) {
    if constexpr (is_run_v<Kind>)
      return lowest(g.members_) + local_id;
    // A binary search for the last lane that has no more than `local_id` members below it.
    std::uint32_t found = 0;
    for (std::uint32_t step = scythe::abi::max_sub_group_size / 2; step != 0; step /= 2) {
      const std::uint32_t below = __builtin_popcount(g.members_ & ((1U << (found + step)) - 1));
      found += below <= local_id ? step : 0;
    }
    return found;
  }
};

} // namespace detail

template <typename Kind> struct is_group<detail::Fragment<Kind>> : std::true_type {};

namespace ext::oneapi::experimental {

template <typename ParentGroup> using ballot_group = sycl::detail::Fragment<sycl::detail::ByVote>;
template <typename ParentGroup>
using tangle_group = sycl::detail::Fragment<sycl::detail::ByControlFlow>;
template <std::size_t PartitionSize, typename ParentGroup>
using fixed_size_group = sycl::detail::Fragment<sycl::detail::ByRun<PartitionSize>>;
using opportunistic_group = sycl::detail::Fragment<sycl::detail::ByChance>;

template <typename T> struct is_user_constructed_group : std::false_type {};
template <typename Kind>
struct is_user_constructed_group<sycl::detail::Fragment<Kind>> : std::true_type {};
template <typename T>
inline constexpr bool is_user_constructed_group_v = is_user_constructed_group<T>::value;

template <typename T>
struct is_fixed_topology_group
    : std::bool_constant<is_group_v<T> && !is_user_constructed_group_v<T>> {};
template <typename T>
inline constexpr bool is_fixed_topology_group_v = is_fixed_topology_group<T>::value;

/// The lanes that vote as the caller does. Those that vote yes are group 1.
inline ballot_group<sub_group> get_ballot_group(sub_group, bool vote) {
  const sycl::detail::Lanes ayes = __scythe_ballot(vote), noes = __scythe_ballot(!vote);
  return sycl::detail::Make::of<ballot_group<sub_group>>(vote ? ayes : noes, vote ? 1U : 0U, 2U);
}

/// The run of `PartitionSize` lanes that the caller is in.
template <std::size_t PartitionSize>
fixed_size_group<PartitionSize, sub_group> get_fixed_size_group(sub_group parent) {
  static_assert(PartitionSize != 0 && scythe::abi::max_sub_group_size % PartitionSize == 0,
                "the size of a fixed_size_group is a power of two, up to the sub-group's size");
  constexpr auto size = static_cast<std::uint32_t>(PartitionSize);
  const std::uint32_t index = parent.get_local_linear_id() / size;
  return sycl::detail::Make::of<fixed_size_group<PartitionSize, sub_group>>(
      ~0U >> (32 - size) << index * size, index, parent.get_local_linear_range() / size);
}

/// The lanes that took the same way here.
inline tangle_group<sub_group> get_tangle_group(sub_group) {
  return sycl::detail::Make::of<tangle_group<sub_group>>(__scythe_ballot(true));
}

namespace this_kernel {
inline opportunistic_group get_opportunistic_group() {
  return sycl::detail::Make::of<opportunistic_group>(__scythe_ballot(true));
}
} // namespace this_kernel

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
