// What generated kernels call. Every function is defined for all of its inputs.
#pragma once

#include "case.hpp"

#include <sycl/group_barrier.hpp>
#include <sycl/local_accessor.hpp>

namespace fuzz {

using scythe::abi::Atomic;
using scythe::abi::Combine;
using scythe::abi::Scalar;
using scythe::abi::Scope;

/// For private arrays whose elements have mixed widths and padding.
struct Cell {
  u8 tag;
  i64 wide;
};

template <int Dimensions> sycl::range<Dimensions> range_of(const std::size_t (&sizes)[3]) {
  if constexpr (Dimensions == 1)
    return {sizes[0]};
  else if constexpr (Dimensions == 2)
    return {sizes[0], sizes[1]};
  else
    return {sizes[0], sizes[1], sizes[2]};
}

template <typename T> bool divides(T divisor) { return divisor != 0 && divisor != T(-1); }
template <typename T> T quotient(T a, T b) { return divides(b) ? T(a / b) : a; }
template <typename T> T modulo(T a, T b) { return divides(b) ? T(a % b) : a; }
template <typename T> T least(T a, T b) { return b < a ? b : a; }
template <typename T> T greatest(T a, T b) { return a < b ? b : a; }

/// Keeps out NaNs, whose bits vary, and numbers too large to become an `int`.
template <typename T> T tame(T x) { return x > T(-1e6) && x < T(1e6) ? x : T(1.5); }

template <typename T> using Bits = std::conditional_t<sizeof(T) == 4, u32, u64>;
template <typename T> Bits<T> bits(T x) { return __builtin_bit_cast(Bits<T>, x); }
template <typename T> T from_bits(u64 x) { return __builtin_bit_cast(T, Bits<T>(x)); }

template <typename T>
inline constexpr Scalar scalar =
    std::is_floating_point_v<T> ? (sizeof(T) == 4 ? Scalar::f32 : Scalar::f64)
    : std::is_signed_v<T>       ? (sizeof(T) == 4 ? Scalar::i32 : Scalar::i64)
                                : (sizeof(T) == 4 ? Scalar::u32 : Scalar::u64);

template <Combine Operation, typename T> T reduce(T x) {
  return from_bits<T>(__scythe_reduce(bits(x), Operation, scalar<T>));
}

/// Zero if the source is not active.
inline u32 shuffle(u32 x, u32 source) {
  const u32 active = __scythe_ballot(true);
  const u32 value = __scythe_shuffle(x, source);
  return (active >> source % __scythe_sub_group_size() & 1) != 0 ? value : 0;
}

template <Atomic Operation, Scope Within = Scope::device, typename T> T atomic(T &target, T x) {
  return from_bits<T>(
      __scythe_atomic(&target, bits(x), Operation, scalar<T>, scythe::abi::Order::relaxed, Within));
}

inline void add_by_exchange(u32 &target, u32 x) {
  for (u32 expected = 0;;) {
    const u32 found = __scythe_compare_exchange(&target, expected, expected + x, Scalar::u32,
                                                scythe::abi::Order::relaxed, Scope::device);
    if (found == expected)
      return;
    expected = found;
  }
}

/// Who gets which ticket varies, but the set of tickets must not.
inline void draw_ticket(Output &out) {
  atomic<Atomic::add>(out.tickets_seen[atomic<Atomic::add>(out.tickets[0], 1U) % 62], 1U);
}

} // namespace fuzz
