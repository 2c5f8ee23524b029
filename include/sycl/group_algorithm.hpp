// Group functions and algorithms on one value from each work-item.
#pragma once

#include <sycl/detail/work_group_collectives.hpp>
#include <sycl/group_barrier.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

template <typename Group>
inline constexpr bool is_work_group_v = Group::fence_scope == memory_scope::work_group;

/// The `x` of the work-item with local linear id `source`.
template <typename Group, typename T> T exchange(const Group &g, const T &x, std::size_t source) {
  if constexpr (is_work_group_v<Group>)
    return detail::exchange_in_work_group(x, g.get_local_linear_id(), source);
  else
    return detail::shuffle(x, LaneLayout<Group>::lane(g, static_cast<std::uint32_t>(source)));
}

/// Like `exchange`, but a source outside the group gives the work-item's own value. SYCL leaves
/// that open, and code migrated from CUDA relies on it.
template <typename Group, typename T>
T exchange_or_keep(const Group &g, const T &x, typename Group::linear_id_type source) {
  using Id = typename Group::linear_id_type;
  Id size = 0;
  if constexpr (std::is_same_v<Group, sub_group>)
    size = __scythe_sub_group_size();
  else
    size = g.get_local_linear_range();
  return detail::exchange(g, x, source < size ? source : g.get_local_linear_id());
}

} // namespace detail

#define SCYTHE_IF_GROUP SCYTHE_IF(is_group_v<Group>)

template <typename Group, typename T, SCYTHE_IF_GROUP>
detail::Value<T> group_broadcast(Group g, T x, typename Group::linear_id_type source) {
  if constexpr (detail::is_work_group_v<Group>)
    return detail::broadcast_in_work_group<detail::Value<T>>(x, g.get_local_linear_id() == source);
  else
    return detail::exchange<Group, detail::Value<T>>(g, x, source);
}

template <typename Group, typename T, SCYTHE_IF_GROUP>
detail::Value<T> group_broadcast(Group g, T x, typename Group::id_type source) {
  using Linear = typename Group::linear_id_type;
  return sycl::group_broadcast(g, x,
                               static_cast<Linear>(detail::linearise(source, g.get_local_range())));
}

template <typename Group, typename T, SCYTHE_IF_GROUP>
detail::Value<T> group_broadcast(Group g, T x) {
  if constexpr (detail::is_work_group_v<Group>)
    return detail::broadcast_in_work_group<detail::Value<T>>(x, g.leader());
  else
    return detail::shuffle<detail::Value<T>>(x, detail::lowest(detail::ballot(g)));
}

template <typename Group, typename T, SCYTHE_IF_GROUP>
T select_from_group(Group g, T x, typename Group::id_type source) {
  return detail::exchange(g, x, detail::linearise(source, g.get_local_range()));
}

template <typename Group, typename T, SCYTHE_IF_GROUP>
T shift_group_left(Group g, T x, typename Group::linear_id_type delta = 1) {
  return detail::exchange_or_keep(g, x, g.get_local_linear_id() + delta);
}

template <typename Group, typename T, SCYTHE_IF_GROUP>
T shift_group_right(Group g, T x, typename Group::linear_id_type delta = 1) {
  return detail::exchange_or_keep(g, x, g.get_local_linear_id() - delta);
}

template <typename Group, typename T, SCYTHE_IF_GROUP>
T permute_group_by_xor(Group g, T x, typename Group::linear_id_type mask) {
  if constexpr (std::is_same_v<Group, sub_group>)
    return g.shuffle_xor(x, mask);
  else
    return detail::exchange_or_keep(g, x, g.get_local_linear_id() ^ mask);
}

template <typename Group, typename T, typename BinaryOperation, SCYTHE_IF_GROUP>
detail::Value<T> reduce_over_group(Group g, T x, BinaryOperation operation) {
  if constexpr (detail::is_work_group_v<Group>)
    return detail::reduce_in_work_group<detail::Value<T>>(x, operation);
  else
    return detail::reduce_lanes<Group, detail::Value<T>>(g, x, operation);
}

template <typename Group, typename V, typename T, typename BinaryOperation, SCYTHE_IF_GROUP>
T reduce_over_group(Group g, V x, T init, BinaryOperation operation) {
  return static_cast<T>(operation(init, sycl::reduce_over_group(g, static_cast<T>(x), operation)));
}

template <typename Group, SCYTHE_IF_GROUP> bool any_of_group(Group g, bool vote) {
  if constexpr (detail::is_work_group_v<Group>)
    return sycl::reduce_over_group(g, vote, logical_or<bool>());
  else
    return detail::ballot(g, vote) != 0;
}
template <typename Group, SCYTHE_IF_GROUP> bool all_of_group(Group g, bool vote) {
  return !sycl::any_of_group(g, !vote);
}
template <typename Group, SCYTHE_IF_GROUP> bool none_of_group(Group g, bool vote) {
  return !sycl::any_of_group(g, vote);
}

#define SCYTHE_WITH_PREDICATE(name)                                                                \
  template <typename Group, typename T, typename Predicate, SCYTHE_IF_GROUP>                       \
  bool name(Group g, T x, Predicate predicate) {                                                   \
    return sycl::name(g, static_cast<bool>(predicate(x)));                                         \
  }
SCYTHE_WITH_PREDICATE(any_of_group)
SCYTHE_WITH_PREDICATE(all_of_group)
SCYTHE_WITH_PREDICATE(none_of_group)
#undef SCYTHE_WITH_PREDICATE

template <typename Group, typename T, typename BinaryOperation, SCYTHE_IF_GROUP>
T inclusive_scan_over_group(Group g, T x, BinaryOperation operation) {
  x = detail::scan_lanes(g, x, operation);
  if constexpr (detail::is_work_group_v<Group>) {
    if (const auto carry = detail::carry_into_sub_group(x, operation))
      x = static_cast<T>(operation(*carry, x));
  }
  return x;
}

template <typename Group, typename V, typename T, typename BinaryOperation, SCYTHE_IF_GROUP>
T inclusive_scan_over_group(Group g, V x, BinaryOperation operation, T init) {
  return static_cast<T>(
      operation(init, sycl::inclusive_scan_over_group(g, static_cast<T>(x), operation)));
}

template <typename Group, typename V, typename T, typename BinaryOperation, SCYTHE_IF_GROUP>
T exclusive_scan_over_group(Group g, V x, T init, BinaryOperation operation) {
  const std::uint32_t previous = detail::highest(detail::ballot(g) & detail::lanes_below());
  const T scanned = detail::scan_lanes(g, static_cast<T>(x), operation);
  const T earlier = detail::shuffle(scanned, previous);
  if constexpr (detail::is_work_group_v<Group>) {
    if (const auto carry = detail::carry_into_sub_group(scanned, operation))
      init = static_cast<T>(operation(init, *carry));
  }
  return previous == detail::no_lane ? init : static_cast<T>(operation(init, earlier));
}

template <typename Group, typename T, typename BinaryOperation, SCYTHE_IF_GROUP>
T exclusive_scan_over_group(Group g, T x, BinaryOperation operation) {
  static_assert(has_known_identity_v<BinaryOperation, T>,
                "an exclusive scan needs an initial value if the operation has no known identity");
  return sycl::exclusive_scan_over_group(g, x, known_identity_v<BinaryOperation, T>, operation);
}

#undef SCYTHE_IF_GROUP

SCYTHE_END_SYCL
