// CUDA's `__shfl_sync` and `__match_any_sync` families.
//
// A shuffle cuts the sub-group into segments of a given width, or of its own size if that is less.
// A lane keeps its value if its source is out of range or does not exist. A source that takes no
// part gives zero, as a lane that has returned does on NVIDIA's hardware.
#pragma once

#include <scythe/compat/intrinsics/bits.hpp>
#include <sycl/sub_group.hpp>

namespace scythe::compat {
namespace warps {

using Mode = abi::WarpShuffle;

/// In place of a mask: the lanes that are at the call.
struct ActiveLanes {};

inline bool names(std::uint32_t mask, std::uint32_t lane) { return (mask & 1U << lane) != 0; }

inline std::uint32_t named(ActiveLanes) { return ~0U; }
inline std::uint32_t named(std::uint32_t mask) { return mask; }

template <typename Members> bool takes_part(Members members) {
  return names(named(members), __scythe_lane_id());
}

/// The mask for a builtin. A lane that is not in its own mask meets nobody.
inline std::uint32_t party_of(ActiveLanes) { return 0; }
inline std::uint32_t party_of(std::uint32_t mask) {
  return takes_part(mask) ? mask : 1U << __scythe_lane_id();
}

/// Where a lane's value comes from.
template <Mode Way> class Route {
public:
  /// A shift reads from no further than place `bound` of the segment, in its direction.
  Route(std::uint32_t operand, int width, std::uint32_t bound) {
    if (width <= 0 || (width & (width - 1)) != 0)
      __scythe_raise("the width of a shuffle must be a power of two");
    const std::uint32_t size = __scythe_sub_group_size();
    places_ = (static_cast<std::uint32_t>(width) < size ? width : size) - 1;
    bound_ = bound < places_ ? bound : places_;
    const bool is_shift = Way == Mode::up || Way == Mode::down;
    operand_ = is_shift && operand > places_ ? 0 : operand % 32;
  }

  std::uint32_t source() const {
    const std::uint32_t lane = __scythe_lane_id(), place = lane & places_, first = lane - place;
    if constexpr (Way == Mode::index)
      return first + (operand_ & places_);
    else if constexpr (Way == Mode::up)
      return place >= bound_ + operand_ ? lane - operand_ : lane;
    else if constexpr (Way == Mode::down)
      return place + operand_ <= bound_ ? lane + operand_ : lane;
    else
      return (lane ^ operand_) <= first + places_ ? lane ^ operand_ : lane;
  }

  /// The same by PTX's instruction, whose bound also fends off the lanes that do not exist.
  std::uint32_t by_instruction(std::uint32_t mask, std::uint32_t word, std::uint32_t lanes) const {
    const std::uint32_t last_place = lanes - 1 - (__scythe_lane_id() & ~places_);
    const std::uint32_t bound = Way != Mode::up && last_place < bound_ ? last_place : bound_;
    return __scythe_warp_shuffle(mask, word, operand_, (31 - places_) << 8 | bound, Way);
  }

private:
  std::uint32_t places_ = 0;
  std::uint32_t bound_ = 0;
  std::uint32_t operand_ = 0;
};

inline std::uint32_t present(ActiveLanes) { return __scythe_ballot(true); }
inline std::uint32_t present(std::uint32_t mask) {
  return __scythe_meet(party_of(mask), 1, 0, abi::Meeting::ballot, abi::Scalar::u32);
}

inline std::uint32_t read(ActiveLanes, std::uint32_t word, std::uint32_t source) {
  return __scythe_shuffle(word, source);
}
inline std::uint32_t read(std::uint32_t mask, std::uint32_t word, std::uint32_t source) {
  return __scythe_meet(party_of(mask), word, source, abi::Meeting::shuffle, abi::Scalar::u32);
}

/// `value`, with `function` applied to each of its words.
template <typename T, typename Function, std::size_t... Word>
T map_words(T value, const Function &function, std::index_sequence<Word...>) {
  std::uint32_t words[sizeof...(Word)] = {};
  __builtin_memcpy(words, static_cast<const void *>(__builtin_addressof(value)), sizeof(T));
  ((words[Word] = function(words[Word])), ...);
  __builtin_memcpy(static_cast<void *>(__builtin_addressof(value)), words, sizeof(T));
  return value;
}

template <Mode Way, typename Members, typename T>
T shuffle(Members members, sycl::sub_group lanes, const T &value, std::uint32_t operand, int width,
          std::uint32_t bound = Way == Mode::up ? 0 : 31) {
  const Route<Way> route(operand, width, bound);
  const std::uint32_t count = lanes.get_local_linear_range(), source = route.source();
  // The instruction itself gives zero for a lane that has returned.
  const std::uint32_t readable = has_warp_instructions() ? named(members) : present(members);
  const auto move = [&](std::uint32_t word) -> std::uint32_t {
    const std::uint32_t moved = has_warp_instructions()
                                    ? route.by_instruction(party_of(members), word, count)
                                    : read(members, word, source);
    if (!takes_part(members))
      return word;
    if (has_warp_instructions() && names(readable, source))
      return moved;
    return source >= count ? word : names(readable, source) ? moved : 0;
  };
  return warps::map_words(value, move, std::make_index_sequence<(sizeof(T) + 3) / 4>());
}

template <abi::Meeting Kind, typename T> std::uint32_t match(std::uint32_t mask, T value) {
  static_assert(sizeof(T) == sizeof(sycl::detail::BitsOf<T>),
                "a match compares values of 1, 2, 4 or 8 bytes");
  constexpr abi::Scalar type = sizeof(T) == 8 ? abi::Scalar::u64 : abi::Scalar::u32;
  const std::uint32_t found =
      __scythe_meet(party_of(mask), sycl::detail::to_bits(value), 0, Kind, type);
  return takes_part(mask) ? found : 0;
}

} // namespace warps

#define SCYTHE_SHUFFLE(name, mode, Operand)                                                        \
  template <typename T> T name(sycl::sub_group lanes, T value, Operand operand, int width = 32) {  \
    return warps::shuffle<warps::Mode::mode>(warps::ActiveLanes(), lanes, value, operand, width);  \
  }                                                                                                \
  namespace experimental {                                                                         \
  template <typename T>                                                                            \
  T name(unsigned member_mask, sycl::sub_group lanes, T value, Operand operand, int width = 32) {  \
    return warps::shuffle<warps::Mode::mode>(member_mask, lanes, value, operand, width);           \
  }                                                                                                \
  }
SCYTHE_SHUFFLE(select_from_sub_group, index, int)
SCYTHE_SHUFFLE(shift_sub_group_left, down, unsigned)
SCYTHE_SHUFFLE(shift_sub_group_right, up, unsigned)
SCYTHE_SHUFFLE(permute_sub_group_by_xor, butterfly, unsigned)
#undef SCYTHE_SHUFFLE

namespace experimental {

/// CUB's `ShuffleDown`.
template <std::size_t Width, typename T>
T shift_sub_group_left(sycl::sub_group lanes, T value, int delta, int last_item,
                       unsigned member_mask) {
  return warps::shuffle<warps::Mode::down>(member_mask, lanes, value, delta, Width,
                                           last_item & (Width - 1));
}

/// CUB's `ShuffleUp`.
template <std::size_t Width, typename T>
T shift_sub_group_right(sycl::sub_group lanes, T value, int delta, int first_item,
                        unsigned member_mask) {
  return warps::shuffle<warps::Mode::up>(member_mask, lanes, value, delta, Width,
                                         first_item & (Width - 1));
}

} // namespace experimental

/// The lanes of the mask whose `value` has the same bits as this lane's; 0 for a lane outside it.
template <typename T>
unsigned match_any_over_sub_group(sycl::sub_group, unsigned member_mask, T value) {
  return warps::match<abi::Meeting::match_any>(member_mask, value);
}

/// The lanes of the mask if all their values have the same bits, and otherwise 0.
template <typename T>
unsigned match_all_over_sub_group(sycl::sub_group, unsigned member_mask, T value, int *pred) {
  const unsigned found = warps::match<abi::Meeting::match_all>(member_mask, value);
  *pred = found != 0;
  return found;
}

} // namespace scythe::compat
