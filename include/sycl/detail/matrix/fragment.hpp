// A lane's share of a matrix, and which elements those are.
//
// A fragment is an array of slots, with room for either distribution at any sub-group size. Where
// a matrix does not fill the lanes evenly, some slots are padding, whose values mean nothing.
#pragma once

#include <sycl/detail/features.hpp>
#include <sycl/ext/oneapi/matrix/query-types.hpp>

/// Slots stay in registers only if every index is a constant.
#ifdef __SCYTHE_PLUGIN__
#define SCYTHE_UNROLL _Pragma("GCC unroll 512")
#else
#define SCYTHE_UNROLL
#endif

SCYTHE_BEGIN_SYCL
namespace detail::matrices {

using ext::oneapi::experimental::matrix::layout;
using ext::oneapi::experimental::matrix::use;
using ext::oneapi::experimental::matrix::precision::tf32;

template <typename T> using Stored = std::conditional_t<std::is_same_v<T, tf32>, float, T>;

struct Place {
  int row;
  int column;
};

constexpr int blocks_of(int count, int block) { return (count + block - 1) / block; }

SCYTHE_INLINE int own_lane() { return static_cast<int>(__scythe_lane_id()); }
SCYTHE_INLINE bool uses_tiles() { return device_has_feature<scythe::abi::Feature::matrix_tiles>(); }

/// For vector units: each lane holds whole columns, so that a row is a vector or several.
template <int Rows, int Columns> struct ByColumns {
  static constexpr int most_per_row = blocks_of(Columns, scythe::abi::min_sub_group_size);

  static int width() { return static_cast<int>(__scythe_sub_group_size()); }
  static int per_row() { return blocks_of(Columns, width()); }

  /// Calls `visit(slot, place, is_element)`.
  template <typename Visit> static void for_each_slot(const Visit &visit) {
    for (int row = 0; row < Rows; ++row)
      for (int part = 0; part < per_row(); ++part) {
        const int column = part * width() + own_lane();
        visit(row * per_row() + part, Place{row, column},
              Columns % width() == 0 || column < Columns);
      }
  }
};

/// For tensor cores: of each block of 8 lines, lane 4 * g + t holds every fourth run of line g,
/// from run t on. A line is a row, except that for B it is a column.
template <use Use, int Rows, int Columns> struct ByTiles {
  static constexpr bool is_transposed = Use == use::b;
  static constexpr int lines = is_transposed ? Columns : Rows;
  static constexpr int length = is_transposed ? Rows : Columns;
  /// Pairs would leave half of the lanes without a part in so short a sum.
  static constexpr int run = Use != use::accumulator && length <= 4 ? 1 : 2;
  static constexpr int blocks = blocks_of(lines, 8);
  static constexpr int per_line = blocks_of(length, 4 * run) * run;
  static constexpr int slots = blocks * per_line;
  static constexpr bool is_padded = lines % 8 != 0 || length % (4 * run) != 0;

  static constexpr Place place(int slot, int lane) {
    const int line = slot / per_line * 8 + lane / 4;
    const int along = slot % per_line / run * 4 * run + lane % 4 * run + slot % run;
    return is_transposed ? Place{along, line} : Place{line, along};
  }

  static constexpr int line_of(Place at) { return is_transposed ? at.column : at.row; }
  static constexpr int along(Place at) { return is_transposed ? at.row : at.column; }
  static constexpr int lane_of(Place at) { return line_of(at) % 8 * 4 + along(at) / run % 4; }
  static constexpr int slot_of(Place at) {
    return line_of(at) / 8 * per_line + along(at) / 8 * run + along(at) % run;
  }

  static bool is_element(int slot) {
    const Place at = place(slot, own_lane());
    return !is_padded || (at.row < Rows && at.column < Columns);
  }

  template <typename Visit> static void for_each_slot(const Visit &visit) {
    SCYTHE_UNROLL
    for (int slot = 0; slot < slots; ++slot)
      visit(slot, place(slot, own_lane()), is_element(slot));
  }
};

template <typename T, use Use, int Rows, int Columns> struct Fragment {
  using Vectors = ByColumns<Rows, Columns>;
  using Tiles = ByTiles<Use, Rows, Columns>;
  static constexpr int vector_slots = Rows * Vectors::most_per_row;

  template <typename Visit> static void for_each_slot(const Visit &visit) {
    if (uses_tiles())
      Tiles::for_each_slot(visit);
    else
      Vectors::for_each_slot(visit);
  }

  Stored<T> slots[vector_slots > Tiles::slots ? vector_slots : Tiles::slots];
};

} // namespace detail::matrices
SCYTHE_END_SYCL
