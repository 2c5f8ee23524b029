// Collective operations among the lanes of a sub-group, or of a part of one.
//
// Only the lanes that are at a builtin's call take part in it, so no call here is under a condition
// that differs between lanes.
#pragma once

#include <sycl/detail/scalar_type.hpp>
#include <sycl/functional.hpp>
#include <sycl/sub_group.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// A set of lanes, one bit for each.
using Lanes = std::uint32_t;

inline constexpr std::uint32_t no_lane = ~0U;

inline Lanes lanes_below() { return (Lanes{1} << __scythe_lane_id()) - 1; }
inline std::uint32_t lowest(Lanes lanes) { return __builtin_ctz(lanes); }
inline std::uint32_t highest(Lanes lanes) {
  return lanes == 0 ? no_lane : 31 - __builtin_clz(lanes);
}

/// How a kind of group lies in its sub-group. A part of a sub-group specialises this.
template <typename Group> struct LaneLayout {
  static constexpr bool is_whole = true;
  static Lanes members(const Group &) { return ~Lanes{0}; }
  static std::uint32_t lane(const Group &, std::uint32_t local_id) { return local_id; }
};

/// The members of the caller's group that are here, and vote yes.
template <typename Group> Lanes ballot(const Group &g, bool vote = true) {
  return __scythe_ballot(vote) & LaneLayout<Group>::members(g);
}

/// An inclusive scan. Both ways of finding partners combine values in the same order.
template <typename Group, typename T, typename Function>
T scan_lanes(const Group &g, T x, const Function &function) {
  const Lanes active = detail::ballot(g);
  const std::uint32_t lane = __scythe_lane_id();

  if (LaneLayout<Group>::is_whole && (active & (active + 1)) == 0) {
    for (std::uint32_t distance = 1; distance < __scythe_sub_group_size(); distance *= 2) {
      const T earlier = detail::shuffle(x, lane - distance);
      if (lane >= distance)
        x = static_cast<T>(function(earlier, x));
    }
    return x;
  }

  // With gaps among the lanes, a lane's next partner is its partner's partner.
  std::uint32_t partner = highest(active & lanes_below());
  for (std::uint32_t distance = 1; distance < __scythe_sub_group_size(); distance *= 2) {
    const T earlier = detail::shuffle(x, partner);
    const std::uint32_t next = __scythe_shuffle(partner, partner);
    if (partner != no_lane) {
      x = static_cast<T>(function(earlier, x));
      partner = next;
    }
  }
  return x;
}

template <Operation Kind, typename T> T reduce_by_builtin(T x) {
  if constexpr (is_array_v<T>) {
    return detail::map<ElementOf<T>>([](auto part) { return reduce_by_builtin<Kind>(part); }, x);
  } else if constexpr (std::is_same_v<T, bool> && Kind != Operation::bit_xor) {
    if constexpr (Kind == Operation::add || Kind == Operation::max || Kind == Operation::bit_or ||
                  Kind == Operation::any)
      return __scythe_ballot(x) != 0;
    else
      return __scythe_ballot(!x) == 0;
  } else if constexpr (sizeof(T) < 4) {
    using Wide = std::conditional_t<is_real_v<T>, float, int>;
    return static_cast<T>(reduce_by_builtin<Kind>(static_cast<Wide>(x)));
  } else {
    constexpr auto combine = static_cast<scythe::abi::Combine>(Kind);
    return from_bits<T>(__scythe_reduce(to_bits(x), combine, scalar_type_v<T>));
  }
}

template <typename Group, typename T, typename Function>
T reduce_lanes(const Group &g, const T &x, const Function &function) {
  constexpr Operation kind = operation_v<Function, T>;
  if constexpr (LaneLayout<Group>::is_whole && has_identity<ElementOf<T>>(kind) &&
                !is_complex_v<ElementOf<T>> && sizeof(ElementOf<T>) <= 8) {
    return reduce_by_builtin<kind>(x);
  } else {
    const std::uint32_t last = highest(detail::ballot(g));
    return detail::shuffle(detail::scan_lanes(g, x, function), last);
  }
}

} // namespace detail
SCYTHE_END_SYCL
