// The ways in which a work-group's items share a tile, each holding `Count` of its elements.
// Called with `i`, an arrangement gives the place in the tile of this item's element `i`.
#pragma once

#include <sycl/group_barrier.hpp>
#include <sycl/nd_item.hpp>

/// An item's elements stay in registers only if every index is a constant.
#ifdef __SCYTHE_PLUGIN__
#define SCYTHE_EACH_ELEMENT _Pragma("GCC unroll 64")
#else
#define SCYTHE_EACH_ELEMENT
#endif

namespace scythe::compat::block {

template <typename Item> unsigned id_of(const Item &item) {
  return static_cast<unsigned>(item.get_local_linear_id());
}
template <typename Item> unsigned size_of(const Item &item) {
  return static_cast<unsigned>(item.get_local_range().size());
}

struct Arrangement {
  unsigned first;
  unsigned step;

  unsigned operator()(unsigned i) const { return first + i * step; }
};

/// Each item has consecutive elements.
template <unsigned Count, typename Item> Arrangement blocked(const Item &item) {
  return {id_of(item) * Count, 1};
}

/// Consecutive items have consecutive elements.
template <unsigned Count, typename Item> Arrangement striped(const Item &item) {
  return {id_of(item), size_of(item)};
}

/// Each sub-group has consecutive elements, which are striped across its lanes.
template <unsigned Count, typename Item> Arrangement sub_group_striped(const Item &item) {
  const sycl::sub_group lanes = item.get_sub_group();
  const unsigned lane = lanes.get_local_linear_id();
  return {(id_of(item) - lane) * Count + lane, lanes.get_local_linear_range()};
}

/// A program hands its local memory over as bytes, which need not be aligned.
template <typename T> struct Storage {
  static constexpr std::size_t bytes_for(std::size_t count) {
    return count * sizeof(T) + alignof(T) - 1;
  }
  static T *in(std::uint8_t *bytes) {
    return reinterpret_cast<T *>(bytes +
                                 (0 - reinterpret_cast<std::uintptr_t>(bytes)) % alignof(T));
  }
};

} // namespace scythe::compat::block
