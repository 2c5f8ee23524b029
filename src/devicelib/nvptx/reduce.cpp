// `__scythe_reduce` on a warp. The operation and the type are constants once this is inlined.

#include "devicelib/reduce.hpp"
#include "devicelib/nvptx/ptx.hpp"

namespace {

using namespace scythe;
using abi::Combine;
using abi::Scalar;
using ptx::Mask;

constexpr Mask all_lanes = ~Mask{0};
constexpr std::uint32_t last_lane = 31;

template <auto Shuffle, typename T>
[[gnu::always_inline]] inline T exchange(Mask members, T value, std::uint32_t where) {
  const auto bits = std::bit_cast<Bits<T>>(value);
  Bits<T> result = Shuffle(members, bits, where, last_lane);
  if constexpr (sizeof(T) == 8)
    result |= Bits<T>{Shuffle(members, bits >> 32, where, last_lane)} << 32;
  return std::bit_cast<T>(result);
}

template <typename T>
[[gnu::always_inline]] inline std::uint64_t reduce(Mask members, std::uint64_t bits,
                                                   Combine operation) {
  T value = std::bit_cast<T>(static_cast<Bits<T>>(bits));
  const Mask present = ptx::ballot(members, true);
  if (present != all_lanes) [[unlikely]]
    return std::bit_cast<Bits<T>>(reduce_among(
        present, ptx::lane(), last_lane + 1, value, operation,
        [&](T own, std::uint32_t source) { return exchange<ptx::shuffle>(present, own, source); }));
#pragma unroll
  for (std::uint32_t distance = 16; distance > 0; distance /= 2)
    value = combine(operation, value, exchange<ptx::shuffle_xor>(all_lanes, value, distance));
  return std::bit_cast<Bits<T>>(value);
}

[[gnu::always_inline]] inline std::uint32_t redux(Mask members, std::uint32_t value,
                                                  Combine operation, bool is_signed) {
  switch (operation) {
  case Combine::add:
    return ptx::redux_add(value, members);
  case Combine::min:
    return is_signed ? ptx::redux_min(value, members) : ptx::redux_umin(value, members);
  case Combine::max:
    return is_signed ? ptx::redux_max(value, members) : ptx::redux_umax(value, members);
  case Combine::bit_and:
    return ptx::redux_and(value, members);
  case Combine::bit_or:
    return ptx::redux_or(value, members);
  default:
    return ptx::redux_xor(value, members);
  }
}

} // namespace

extern "C" [[gnu::always_inline]] std::uint64_t
__scythe_warp_reduce(Mask members, std::uint64_t value, Combine operation, Scalar type) {
  if ((type == Scalar::i32 || type == Scalar::u32) && operation != Combine::multiply &&
      ptx::has_redux())
    return redux(members, value, operation, type == Scalar::i32);
  return with_type(type, [&]<typename T>(T) __attribute__((always_inline)) {
    return reduce<T>(members, value, operation);
  });
}
