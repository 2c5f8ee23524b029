// D = A * B + C, for each distribution of the elements among the lanes.
#pragma once

#include <sycl/detail/matrix/fragment.hpp>
#include <sycl/detail/shuffle.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/half_type.hpp>

SCYTHE_BEGIN_SYCL
namespace detail::matrices {

using scythe::abi::MatrixElement;

inline constexpr std::uint32_t tf32_bits = ~0U << 13;

template <typename... T>
inline constexpr bool has_long_integers_v = ((std::is_integral_v<T> && sizeof(T) > 4) || ...);

/// What products are added in. Integers wrap around.
template <typename... T>
using SumOf =
    std::conditional_t<(std::is_same_v<T, double> || ...), double,
                       std::conditional_t<(std::is_integral_v<T> && ...), std::uint32_t, float>>;

/// Programs from before there was a `bfloat16` type hold its bits in a `uint16_t`.
template <typename T, typename Sum>
using Meant = std::conditional_t<std::is_same_v<T, std::uint16_t> && std::is_same_v<Sum, float>,
                                 ext::oneapi::bfloat16, T>;

template <typename Sum, typename T> Sum factor(Stored<T> value) {
  if constexpr (std::is_same_v<T, tf32>)
    return from_bits<float>(to_bits(value) & tf32_bits);
  else
    return static_cast<Sum>(sycl::bit_cast<Meant<T, Sum>>(value));
}

template <typename T> constexpr MatrixElement element_type() {
  if (std::is_integral_v<T>)
    return sizeof(T) > 1         ? MatrixElement::i32
           : std::is_signed_v<T> ? MatrixElement::i8
                                 : MatrixElement::u8;
  if (is_short_float_v<T>)
    return std::is_same_v<T, half> ? MatrixElement::f16 : MatrixElement::bf16;
  if (std::is_same_v<T, tf32>)
    return MatrixElement::tf32;
  return sizeof(T) == 4 ? MatrixElement::f32 : MatrixElement::f64;
}

template <typename Ta, typename Tb, typename Tc, typename Td, int M, int K, int N> struct Product {
  static_assert(!has_long_integers_v<Ta, Tb, Tc, Td>, "joint_matrix_mad takes no 64-bit integers");
  using A = Fragment<Ta, use::a, M, K>;
  using B = Fragment<Tb, use::b, K, N>;
  using C = Fragment<Tc, use::accumulator, M, N>;
  using D = Fragment<Td, use::accumulator, M, N>;
  using Sum = SumOf<Ta, Tb, Tc, Td>;

  /// Each element of a row of A goes to all lanes, and multiplies a row of B.
  static void by_columns(D &d, const A &a, const B &b, const C &c) {
    const int width = A::Vectors::width();
    const int parts = C::Vectors::per_row();
    Sum factors[B::vector_slots];
    for (int slot = 0; slot < K * parts; ++slot)
      factors[slot] = factor<Sum, Tb>(b.slots[slot]);

    for (int row = 0; row < M; ++row) {
      Sum sums[C::Vectors::most_per_row];
      for (int part = 0; part < parts; ++part)
        sums[part] = static_cast<Sum>(c.slots[row * parts + part]);
      for (int start = 0; start < K; start += width) {
        const Sum own = factor<Sum, Ta>(a.slots[row * A::Vectors::per_row() + start / width]);
        for (int k = start; k < start + width && k < K; ++k) {
          const Sum shared = detail::shuffle(own, k - start);
          for (int part = 0; part < parts; ++part)
            sums[part] += shared * factors[k * parts + part];
        }
      }
      for (int part = 0; part < parts; ++part)
        d.slots[row * parts + part] = static_cast<Stored<Td>>(sums[part]);
    }
  }

  /// Whether a tile takes the elements as they are, rather than as `Sum`s.
  static constexpr bool is_native =
      std::is_same_v<Sum, std::uint32_t>
          ? sizeof(Ta) == 1 && sizeof(Tb) == 1
          : std::is_same_v<Ta, Tb> && std::is_same_v<SumOf<Meant<Ta, Sum>>, Sum>;
  template <typename T> using Operand = std::conditional_t<is_native, Stored<T>, Sum>;
  template <typename T>
  static constexpr MatrixElement type_of =
      element_type<std::conditional_t<is_native, Meant<T, Sum>, Sum>>();

  /// Takes a quarter of a line, with zeros for padding and for what lies beyond the matrix.
  template <typename T, use Use, int Rows, int Columns>
  static void take(Operand<T> (&quarter)[4], const Fragment<T, Use, Rows, Columns> &from, int block,
                   int start) {
    using Tiles = ByTiles<Use, Rows, Columns>;
    SCYTHE_UNROLL
    for (int i = 0; i < 4; ++i) {
      const int slot = block * Tiles::per_line + start + i;
      if (block >= Tiles::blocks || start + i >= Tiles::per_line || !Tiles::is_element(slot))
        quarter[i] = Operand<T>();
      else if constexpr (is_native)
        quarter[i] = from.slots[slot];
      else
        quarter[i] = factor<Sum, T>(from.slots[slot]);
    }
  }

  static void by_tiles(D &d, const A &a, const B &b, const C &c) {
    using Tiles = typename C::Tiles;
    constexpr int halves = M > 8 ? 2 : 1;
    constexpr int depth = A::Tiles::per_line < 4 ? A::Tiles::per_line : 4;
    SCYTHE_UNROLL
    for (int tile = 0; tile < blocks_of(M, 16) * B::Tiles::blocks; ++tile) {
      const int top = tile / B::Tiles::blocks * 2, across = tile % B::Tiles::blocks;
      const int count = top + 1 < Tiles::blocks ? 4 : 2;
      const auto slot = [&](int i) { return (top + i / 2) * Tiles::per_line + 2 * across + i % 2; };
      Sum sums[4];
      SCYTHE_UNROLL
      for (int i = 0; i < 4; ++i)
        sums[i] = i < count ? static_cast<Sum>(c.slots[slot(i)]) : Sum();
      SCYTHE_UNROLL
      for (int start = 0; start < A::Tiles::per_line; start += 4) {
        Operand<Ta> rows[2][4];
        Operand<Tb> column[4];
        take(rows[0], a, top, start);
        take(rows[1], a, top + 1, start);
        take(column, b, across, start);
        __scythe_multiply_tiles(sums, rows, column, type_of<Ta>, type_of<Tb>, 8 * halves, depth);
      }
      SCYTHE_UNROLL
      for (int i = 0; i < 4; ++i)
        if (i < count)
          d.slots[slot(i)] = static_cast<Stored<Td>>(sums[i]);
    }
  }
};

} // namespace detail::matrices
SCYTHE_END_SYCL
