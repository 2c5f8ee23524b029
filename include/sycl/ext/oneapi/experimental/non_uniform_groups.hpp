// Groups that are parts of a sub-group.
#pragma once

#include <sycl/detail/part_of_sub_group.hpp>
#include <sycl/ext/oneapi/experimental/root_group.hpp>
#include <sycl/group_barrier.hpp>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

#define SCYTHE_PART(name, ...)                                                                     \
  __VA_ARGS__ class name : public sycl::detail::PartOfSubGroup {                                   \
    friend sycl::detail::Make;                                                                     \
    explicit name(const PartOfSubGroup &part) : PartOfSubGroup(part) {}                            \
  }
SCYTHE_PART(ballot_group, template <typename ParentGroup>);
SCYTHE_PART(tangle_group, template <typename ParentGroup>);
SCYTHE_PART(fixed_size_group, template <std::size_t PartitionSize, typename ParentGroup>);
SCYTHE_PART(opportunistic_group, );
#undef SCYTHE_PART

template <typename T>
struct is_user_constructed_group : std::is_base_of<sycl::detail::PartOfSubGroup, T> {};
template <typename T>
inline constexpr bool is_user_constructed_group_v = is_user_constructed_group<T>::value;

template <typename T>
struct is_fixed_topology_group
    : std::bool_constant<is_group_v<T> && !is_user_constructed_group_v<T>> {};
template <int Dimensions>
struct is_fixed_topology_group<root_group<Dimensions>> : std::true_type {};
template <typename T>
inline constexpr bool is_fixed_topology_group_v = is_fixed_topology_group<T>::value;

/// The lanes that vote as the caller does. Those that vote yes are group 1.
template <typename Group, SCYTHE_IF(std::is_same_v<Group, sub_group>)>
ballot_group<Group> get_ballot_group(Group, bool vote) {
  const sycl::detail::Lanes ayes = __scythe_ballot(vote), noes = __scythe_ballot(!vote);
  return sycl::detail::make_part<ballot_group<Group>>(vote ? ayes : noes, vote ? 1U : 0U, 2U);
}

/// The run of `PartitionSize` lanes that the caller is in.
template <std::size_t PartitionSize, typename Group, SCYTHE_IF(std::is_same_v<Group, sub_group>)>
fixed_size_group<PartitionSize, Group> get_fixed_size_group(Group parent) {
  static_assert(PartitionSize != 0 && scythe::abi::max_sub_group_size % PartitionSize == 0,
                "the size of a fixed_size_group is a power of two, up to the sub-group's size");
  constexpr auto size = static_cast<std::uint32_t>(PartitionSize);
  const std::uint32_t index = parent.get_local_linear_id() / size;
  return sycl::detail::make_part<fixed_size_group<PartitionSize, Group>>(
      ~0U >> (32 - size) << index * size, index, parent.get_local_linear_range() / size);
}

/// The lanes that took the same way here.
template <typename Group, SCYTHE_IF(std::is_same_v<Group, sub_group>)>
tangle_group<Group> get_tangle_group(Group) {
  return sycl::detail::make_part<tangle_group<Group>>(__scythe_ballot(true));
}

namespace this_kernel {
inline opportunistic_group get_opportunistic_group() {
  return sycl::detail::make_part<opportunistic_group>(__scythe_ballot(true));
}
} // namespace this_kernel

} // namespace ext::oneapi::experimental

#define SCYTHE_PART(Part, Layout, ...)                                                             \
  template <__VA_ARGS__> struct is_group<ext::oneapi::experimental::Part> : std::true_type {};     \
  template <__VA_ARGS__> struct detail::LaneLayout<ext::oneapi::experimental::Part> : Layout {}
#define SCYTHE_SIZED fixed_size_group<Size, Parent>
SCYTHE_PART(ballot_group<Parent>, detail::ScatteredLanes, typename Parent);
SCYTHE_PART(tangle_group<Parent>, detail::ScatteredLanes, typename Parent);
SCYTHE_PART(SCYTHE_SIZED, detail::ConsecutiveLanes, std::size_t Size, typename Parent);
SCYTHE_PART(opportunistic_group, detail::ScatteredLanes, );
#undef SCYTHE_SIZED
#undef SCYTHE_PART

SCYTHE_END_SYCL
