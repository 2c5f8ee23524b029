// Sizes in three dimensions, by axis: the reverse of SYCL's order.
#pragma once

#include <sycl/range.hpp>

#include <array>
#include <cstdint>
#include <string>

namespace scythe::runtime {

using Sizes = std::array<std::size_t, 3>;

/// On overflow it is SIZE_MAX, which exceeds every limit.
inline std::size_t saturating_product(const Sizes &sizes, std::size_t factor = 1) {
  for (const std::size_t size : sizes)
    if (__builtin_mul_overflow(factor, size, &factor))
      factor = SIZE_MAX;
  return factor;
}

/// In SYCL's order, as "64" or "{8, 16}".
inline std::string show(const Sizes &sizes, std::size_t dimensions) {
  std::string text = std::to_string(sizes[0]);
  for (std::size_t axis = 1; axis < dimensions; ++axis)
    text.insert(0, std::to_string(sizes[axis]) + ", ");
  return dimensions == 1 ? text : '{' + text + '}';
}

/// In SYCL's order, where the last dimension varies fastest.
template <int Dimensions> sycl::range<Dimensions> by_dimension(const Sizes &by_axis) {
  sycl::range<Dimensions> sizes;
  for (int d = 0; d < Dimensions; ++d)
    sizes[d] = by_axis[Dimensions - 1 - d];
  return sizes;
}

} // namespace scythe::runtime
