// Moves a matrix between memory and fragments, or from one kind of fragment to another.
#pragma once

#include <sycl/bit_cast.hpp>
#include <sycl/detail/matrix/fragment.hpp>
#include <sycl/detail/shuffle.hpp>

SCYTHE_BEGIN_SYCL
namespace detail::matrices {

struct Unbounded {
  constexpr bool holds(Place) const { return true; }
};

/// The size of an array, and the position in it of a matrix that may overhang its edges.
struct Bounds {
  bool holds(Place at) const { return top + at.row < height && left + at.column < width; }

  std::size_t height, width, top, left;
};

/// Memory as lines of `stride` elements.
template <typename T, typename Limits = Unbounded> struct Memory {
  static constexpr int packing = sizeof(T) < 4 ? 4 / sizeof(T) : 1;

  /// The line of an element, and its place along that line.
  template <layout Layout> static constexpr Place locate(Place at) {
    if constexpr (Layout == layout::col_major)
      return {at.column, at.row};
    else if constexpr (Layout == layout::ext_intel_packed)
      return {at.row / packing, at.column * packing + at.row % packing};
    else
      return at;
  }

  T &operator[](Place at) const { return first[at.row * stride + at.column]; }

  T *first;
  std::size_t stride;
  Limits limits;
};

template <typename Pointer> auto memory_at(const Pointer &first, std::size_t stride) {
  return Memory<std::remove_reference_t<decltype(*first)>>{&*first, stride, {}};
}

template <typename Pointer>
auto memory_at(const Pointer &array, std::size_t stride, Bounds bounds) {
  return Memory<std::remove_reference_t<decltype(*array)>, Bounds>{
      &*array + (bounds.top * stride + bounds.left), stride, bounds};
}

/// Calls `act` with `chosen` as a compile-time constant.
template <typename Act> void with_layout(layout chosen, const Act &act) {
  if (chosen == layout::col_major)
    act(std::integral_constant<layout, layout::col_major>());
  else if (chosen == layout::ext_intel_packed)
    act(std::integral_constant<layout, layout::ext_intel_packed>());
  else
    act(std::integral_constant<layout, layout::row_major>());
}

/// Loads both elements of each run at once where they are aligned, and otherwise singly.
template <layout Layout, typename Tiles, typename T, typename From>
void load_pairs(T *slots, const From &from) {
  using Pair = std::conditional_t<sizeof(T) == 1, std::uint16_t,
                                  std::conditional_t<sizeof(T) == 2, std::uint32_t, std::uint64_t>>;
  Pair pairs[Tiles::slots / 2];
  const auto load_all = [&](auto alignment) {
    SCYTHE_UNROLL
    for (int i = 0; i < Tiles::slots / 2; ++i) {
      const T *pair = &from[From::template locate<Layout>(Tiles::place(2 * i, own_lane()))];
      if constexpr (alignment() == sizeof(Pair))
        __builtin_memcpy(&pairs[i], __builtin_assume_aligned(pair, sizeof(Pair)), sizeof(Pair));
      else
        pairs[i] = Pair{to_bits(pair[0])} | Pair{to_bits(pair[1])} << 8 * sizeof(T);
    }
  };
  if ((reinterpret_cast<std::uintptr_t>(from.first) | from.stride * sizeof(T)) % sizeof(Pair) == 0)
    load_all(std::integral_constant<std::size_t, sizeof(Pair)>());
  else
    load_all(std::integral_constant<std::size_t, sizeof(T)>());
  SCYTHE_UNROLL
  for (int slot = 0; slot < Tiles::slots; ++slot)
    slots[slot] = from_bits<T>(pairs[slot / 2] >> slot % 2 * 8 * sizeof(T));
}

/// What lies out of bounds is zero.
template <layout Layout, typename T, use Use, int Rows, int Columns, typename U, typename Limits>
void load(Fragment<T, Use, Rows, Columns> &to, const Memory<U, Limits> &from) {
  static_assert(std::is_same_v<std::remove_const_t<U>, Stored<T>>,
                "a joint_matrix is loaded from elements of its own type, or of float for tf32");
  using Tiles = ByTiles<Use, Rows, Columns>;
  constexpr bool runs_are_adjacent =
      Use == use::a ? Layout == layout::row_major
                    : Use == use::b && (Layout == layout::col_major ||
                                        (Layout == layout::ext_intel_packed && sizeof(U) < 4));
  if constexpr (runs_are_adjacent && Tiles::run == 2 && !Tiles::is_padded && sizeof(U) <= 4 &&
                std::is_same_v<Limits, Unbounded>)
    if (uses_tiles())
      return load_pairs<Layout, Tiles>(to.slots, from);

  to.for_each_slot([&](int slot, Place at, bool is_element) {
    const Place where = from.template locate<Layout>(at);
    to.slots[slot] = is_element && from.limits.holds(where) ? from[where] : Stored<T>();
  });
}

/// The barriers order it with loads, in which other lanes may hold the same elements.
template <layout Layout, typename T, use Use, int Rows, int Columns, typename U, typename Limits>
void store(const Fragment<T, Use, Rows, Columns> &from, const Memory<U, Limits> &to) {
  static_assert(std::is_same_v<U, Stored<T>>,
                "a joint_matrix is stored to elements of its own type, or of float for tf32");
  __scythe_sub_group_barrier();
  from.for_each_slot([&](int slot, Place at, bool is_element) {
    const Place where = to.template locate<Layout>(at);
    if (is_element && to.limits.holds(where))
      to[where] = from.slots[slot];
  });
  __scythe_sub_group_barrier();
}

/// The element that slot `slot` of a `To` stands for. Whichever lane asks, it is in one block.
template <typename To, typename From, typename T> T fetch(const T *slots, int slot) {
  const Place at = To::place(slot, own_lane());
  const int first = From::slot_of(To::place(slot, 0)) / From::run * From::run;
  const T even = detail::shuffle(slots[first], From::lane_of(at));
  const T odd = detail::shuffle(slots[first + From::run - 1], From::lane_of(at));
  return From::along(at) % 2 == 0 ? even : odd;
}

template <typename T, use FromUse, typename U, use ToUse, int Rows, int Columns>
void convert(const Fragment<T, FromUse, Rows, Columns> &from,
             Fragment<U, ToUse, Rows, Columns> &to) {
  using From = ByTiles<FromUse, Rows, Columns>;
  using To = ByTiles<ToUse, Rows, Columns>;
  const auto assign = [&](int slot, Stored<T> value, bool is_element) {
    to.slots[slot] = static_cast<Stored<U>>(is_element ? value : Stored<T>());
  };
  if constexpr (From::is_transposed != To::is_transposed || From::run != To::run)
    if (uses_tiles())
      return To::for_each_slot([&](int slot, Place, bool is_element) {
        assign(slot, fetch<To, From>(from.slots, slot), is_element);
      });
  to.for_each_slot(
      [&](int slot, Place, bool is_element) { assign(slot, from.slots[slot], is_element); });
}

} // namespace detail::matrices
SCYTHE_END_SYCL
