// `__scythe_reduce` on a warp. The operation and the type are constants once this is inlined.

#include "devicelib/nvptx/ptx.hpp"

#include <scythe/abi/builtins.hpp>

#include <bit>
#include <type_traits>

namespace {

using namespace scythe;
using abi::Combine;
using abi::Scalar;
using ptx::Mask;

constexpr Mask all_lanes = ~Mask{0};
constexpr std::uint32_t last_lane = 31;

template <typename T> using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <typename T> [[gnu::always_inline]] inline T combine(Combine operation, T a, T b) {
  if constexpr (std::is_floating_point_v<T>) {
    switch (operation) {
    case Combine::min:
      return __builtin_elementwise_minnum(a, b);
    case Combine::max:
      return __builtin_elementwise_maxnum(a, b);
    default:
      return operation == Combine::add ? a + b : a * b;
    }
  } else {
    switch (operation) {
    case Combine::add:
      return Bits<T>(a) + Bits<T>(b);
    case Combine::multiply:
      return Bits<T>(a) * Bits<T>(b);
    case Combine::min:
      return a < b ? a : b;
    case Combine::max:
      return a < b ? b : a;
    case Combine::bit_and:
      return a & b;
    case Combine::bit_or:
      return a | b;
    default:
      return a ^ b;
    }
  }
}

template <auto Shuffle, typename T>
[[gnu::always_inline]] inline T exchange(Mask members, T value, std::uint32_t where) {
  const auto bits = std::bit_cast<Bits<T>>(value);
  Bits<T> result = Shuffle(members, bits, where, last_lane);
  if constexpr (sizeof(T) == 8)
    result |= Bits<T>{Shuffle(members, bits >> 32, where, last_lane)} << 32;
  return std::bit_cast<T>(result);
}

/// Before each step, lanes that are equal modulo twice the distance hold the same partial result,
/// so any one of them that is present can stand for the partner.
template <typename T>
[[gnu::always_inline]] inline T reduce_some(Mask present, T value, Combine operation) {
  Mask class_of_zero = 1;
#pragma nounroll
  for (std::uint32_t distance = 16; distance > 0; distance /= 2) {
    const Mask partners = present & class_of_zero
                                        << ((ptx::lane() ^ distance) & (2 * distance - 1));
    const T other = exchange<ptx::shuffle>(present, value, std::countr_zero(partners));
    if (partners != 0)
      value = combine(operation, value, other);
    class_of_zero |= class_of_zero << distance;
  }
  return value;
}

template <typename T>
[[gnu::always_inline]] inline std::uint64_t reduce(Mask members, std::uint64_t bits,
                                                   Combine operation) {
  T value = std::bit_cast<T>(static_cast<Bits<T>>(bits));
  const Mask present = ptx::ballot(members, true);
  if (present != all_lanes) [[unlikely]]
    return std::bit_cast<Bits<T>>(reduce_some(present, value, operation));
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
  switch (type) {
  case Scalar::i32:
    return reduce<std::int32_t>(members, value, operation);
  case Scalar::u32:
    return reduce<std::uint32_t>(members, value, operation);
  case Scalar::i64:
    return reduce<std::int64_t>(members, value, operation);
  case Scalar::u64:
    return reduce<std::uint64_t>(members, value, operation);
  case Scalar::f32:
    return reduce<float>(members, value, operation);
  default:
    return reduce<double>(members, value, operation);
  }
}
