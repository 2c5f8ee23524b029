// What generated kernels call. Every function is defined for all of its inputs.
#pragma once

#include "case.hpp"

#include <sycl/group_algorithm.hpp>
#include <sycl/group_barrier.hpp>
#include <sycl/local_accessor.hpp>
#include <sycl/reduction.hpp>

// A kernel's sub-group size. A build for NVIDIA makes them all 32, or half its kernels could not
// run.
#ifndef FUZZ_LANES
#define FUZZ_LANES(count) count
#endif

namespace fuzz {

using scythe::abi::Approximate;
using scythe::abi::Atomic;
using scythe::abi::Combine;
using scythe::abi::Feature;
using scythe::abi::Meeting;
using scythe::abi::Order;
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

/// Within the domain of every maths function that kernels call.
template <typename T> T moderate(T x) {
  return x > T(0.01) && x < T(3) ? x : T(int(x) & 7) / 4 + 1;
}

template <typename T> u32 fold(T x) { return u32(x) ^ u32(u64(x) >> 32); }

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

/// Waits for all lanes that have not returned, wherever they make the same call.
template <Meeting Kind> u32 meet(u32 x) { return __scythe_meet(~0U, x, 0, Kind, Scalar::u32); }

template <Atomic Operation, Scope Within = Scope::device, Order Ordering = Order::relaxed,
          typename T>
T atomic(T &target, T x) {
  return from_bits<T>(__scythe_atomic(&target, bits(x), Operation, scalar<T>, Ordering, Within));
}

inline void add_by_exchange(u32 &target, u32 x) {
  for (u32 expected = 0;;) {
    const u32 found = __scythe_compare_exchange(&target, expected, expected + x, Scalar::u32,
                                                Order::relaxed, Scope::device);
    if (found == expected)
      return;
    expected = found;
  }
}

/// Who gets which ticket varies, but the set of tickets must not.
inline void draw_ticket(Output &out) {
  atomic<Atomic::add>(out.tickets_seen[atomic<Atomic::add>(out.tickets[0], 1U) % 62], 1U);
}

inline void add_under_lock(Output &out, u32 x) {
  while (atomic<Atomic::exchange, Scope::device, Order::acquire>(out.locked[0], 1U) != 0) {
  }
  out.locked[1] += x;
  atomic<Atomic::store, Scope::device, Order::release>(out.locked[0], 0U);
}

template <int Words> u32 *static_memory() {
  static const char key = 0;
  return static_cast<u32 *>(__scythe_group_memory(&key, Words * sizeof(u32), alignof(u32)));
}

inline u32 look_up(Table copy, u32 index) { return copy.words[index % 8]; }

[[gnu::noinline]] inline u32 word_of(const Table &table, u32 index) {
  return table.words[index % 8];
}

inline u32 look_up_twice(Table copy, u32 index) { return word_of(copy, copy.words[index % 8]); }

[[gnu::noinline]] inline u32 look_up_pair(Table copy, u32 index) {
  u64 pair = 0;
  __builtin_memcpy(&pair, &copy.words[index % 4 * 2], sizeof pair);
  return pair >> 16;
}

inline u32 accumulate(u32 *__restrict total, const u32 *__restrict input) {
  *total += input[0];
  return *total ^ input[1];
}

inline u32 dot_bytes(u32 x, u32 y, u32 sum) {
  if (__scythe_has(Feature::byte_dot_product))
    return __scythe_dot_bytes(x, y, sum, true, false);
  for (int shift = 0; shift < 32; shift += 8)
    sum += i8(x >> shift) * u8(y >> shift);
  return sum;
}

inline u32 to_bfloat16(float x) {
  if (__scythe_has(Feature::bfloat16_conversion))
    return __scythe_float_to_bfloat16(x);
  const u32 word = __builtin_bit_cast(u32, x);
  return __builtin_isnan(x) ? 0x7fc0 : (word + 0x7fff + (word >> 16 & 1)) >> 16;
}

[[gnu::cold, gnu::noinline]] inline u32 rarely(u32 x, float y) { return x * 5 + u32(int(y)); }

template <int Rounds> [[gnu::always_inline]] inline u32 stir(u32 x, u32 y) {
  if constexpr (Rounds == 0)
    return x;
  else
    return stir<Rounds - 1>((x ^ x >> 7) + y, y ^ x);
}

/// Too large to be inlined at a dozen calls, so it gets vector forms.
inline u32 bulky(u32 x, u32 y) {
  for (u32 trip = 0; trip < y % 3; ++trip)
    x = x * 3 + trip;
  return stir<60>(x, y);
}

} // namespace fuzz
