// CUDA's intrinsics on the bits of one word.
#pragma once

#include <sycl/bit_cast.hpp>
#include <sycl/detail/features.hpp>

namespace scythe::compat {

/// Whether the code is being lowered for a device with PTX's own instructions.
SCYTHE_INLINE bool has_warp_instructions() {
  return sycl::detail::device_has_feature<abi::Feature::warp_instructions>();
}

/// `__double2hiint` and `__double2loint`.
inline int cast_double_to_int(double value, bool use_high32 = true) {
  return static_cast<int>(sycl::detail::to_bits(value) >> (use_high32 ? 32 : 0));
}

/// `__hiloint2double`.
inline double cast_ints_to_double(int high32, int low32) {
  using sycl::detail::to_bits;
  return sycl::detail::from_bits<double>(std::uint64_t{to_bits(high32)} << 32 | to_bits(low32));
}

/// `__brev`, at any width.
template <typename T> T reverse_bits(T value) {
  static_assert(std::is_unsigned_v<T>, "reverse_bits takes an unsigned integer");
#if __has_builtin(__builtin_bitreverse64)
  if constexpr (sizeof(T) == 8)
    return __builtin_bitreverse64(value);
  else
    return static_cast<T>(__builtin_bitreverse32(value) >> (32 - 8 * sizeof(T)));
#else
  T reversed = 0;
  for (unsigned bit = 0; bit < 8 * sizeof(T); ++bit)
    reversed = static_cast<T>(reversed << 1 | (value >> bit & 1));
  return reversed;
#endif
}

/// `__ffs`: the place of the lowest set bit, counting from 1, or 0 if there is none.
template <typename T> int ffs(T value) {
  static_assert(std::is_integral_v<T>, "ffs takes an integer");
  if constexpr (sizeof(T) == 8)
    return value == 0 ? 0 : __builtin_ctzll(sycl::detail::to_bits(value)) + 1;
  else
    return value == 0 ? 0 : __builtin_ctz(sycl::detail::to_bits(value)) + 1;
}

/// PTX's `prmt`. Mode 0 is its general form, where the top bit of a selector spreads the byte's
/// sign. Modes 1 to 6 are `f4e`, `b4e`, `rc8`, `ecl`, `ecr` and `rc16`; any other gives 0.
inline std::uint32_t byte_level_permute_custom(std::uint32_t low32, std::uint32_t high32,
                                               std::uint32_t selectors, int mode = 0) {
  if (mode == 0 && has_warp_instructions())
    return __scythe_permute_bytes(low32, high32, selectors);
  if (mode < 0 || mode > 6)
    return 0;
  const std::uint32_t start = selectors & 3;
  const auto byte = [&](std::uint32_t i) {
    const std::uint32_t by_mode[] = {selectors >> 4 * i,    start + i,
                                     (start - i) & 7,       start,
                                     start > i ? start : i, start < i ? start : i,
                                     start % 2 * 2 + i % 2};
    const std::uint32_t selector = by_mode[mode];
    const std::uint32_t chosen = (selector & 4 ? high32 : low32) >> selector % 4 * 8 & 0xff;
    return (selector & 8 ? (chosen >> 7) * 0xff : chosen) << 8 * i;
  };
  return byte(0) | byte(1) | byte(2) | byte(3);
}

/// `__byte_perm`.
inline unsigned byte_level_permute(unsigned low32, unsigned high32, unsigned selectors) {
  return byte_level_permute_custom(low32, high32, selectors & 0x7777);
}

/// PTX's `lop3`: each bit of the result is bit `4 * a + 2 * b + c` of `table`.
inline std::uint32_t ternary_logic_op(std::uint32_t a, std::uint32_t b, std::uint32_t c,
                                      std::uint8_t table) {
  const auto choose = [](std::uint32_t by, std::uint32_t one, std::uint32_t zero) {
    return (by & one) | (~by & zero);
  };
  const auto by_c = [&](int row) {
    return choose(c, 0U - (table >> (row + 1) & 1U), 0U - (table >> row & 1U));
  };
  return choose(a, choose(b, by_c(6), by_c(4)), choose(b, by_c(2), by_c(0)));
}

// `__funnelshift_l` and its kin. Those that end in `c` clamp the shift, and the others wrap it.
inline unsigned funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return shift % 32 == 0 ? high : high << shift % 32 | low >> (32 - shift % 32);
}
inline unsigned funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return shift % 32 == 0 ? low : low >> shift % 32 | high << (32 - shift % 32);
}
inline unsigned funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return shift >= 32 ? low : funnelshift_l(low, high, shift);
}
inline unsigned funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return shift >= 32 ? high : funnelshift_r(low, high, shift);
}

/// The part of a bit field that lies within a `T`.
template <typename T> struct BitField {
  static_assert(std::is_integral_v<T>, "a bit field is part of an integer");
  using Bits = sycl::detail::BitsOf<T>;
  static constexpr std::uint32_t width = 8 * sizeof(T);

  /// PTX reads only the low byte of the numbers that describe a field of 32 bits.
  static constexpr std::uint32_t as_read(std::uint32_t number) {
    return width == 64 ? number : number % 256;
  }
  static constexpr Bits below(std::uint64_t bit) {
    return static_cast<Bits>(bit >= width ? ~Bits{0} : (Bits{1} << bit) - 1);
  }

  constexpr BitField(std::uint32_t first, std::uint32_t count)
      : start(as_read(first)), length(as_read(count)),
        mask(static_cast<Bits>(below(std::uint64_t{start} + length) & ~below(start))) {}

  std::uint32_t start;
  std::uint32_t length;
  Bits mask;
};

/// PTX's `bfe`: a field of `source`, whose sign is extended if `T` has one.
template <typename T> T bfe_safe(T source, std::uint32_t bit_start, std::uint32_t num_bits) {
  const BitField<T> field(bit_start, num_bits);
  using Bits = typename BitField<T>::Bits;
  const auto beyond = static_cast<T>(std::is_signed_v<T> && sycl::detail::top_bit(source) ? -1 : 0);
  const auto moved = static_cast<Bits>(field.start < field.width ? source >> field.start : beyond);
  const Bits kept = field.below(field.length);
  const bool is_negative = std::is_signed_v<T> && (moved & kept & ~(kept >> 1)) != 0;
  return static_cast<T>(is_negative ? moved | ~kept : moved & kept);
}

/// PTX's `bfi`: `target` with a field replaced by the low bits of `source`.
template <typename T>
T bfi_safe(T source, T target, std::uint32_t bit_start, std::uint32_t num_bits) {
  using sycl::detail::to_bits;
  const BitField<T> field(bit_start, num_bits);
  return static_cast<T>((to_bits(target) & ~field.mask) |
                        (to_bits(source) << field.start % field.width & field.mask));
}

template <typename T> T bfe(T source, std::uint32_t bit_start, std::uint32_t num_bits) {
  return bfe_safe(source, bit_start, num_bits);
}
template <typename T> T bfi(T source, T target, std::uint32_t bit_start, std::uint32_t num_bits) {
  return bfi_safe(source, target, bit_start, num_bits);
}

} // namespace scythe::compat
