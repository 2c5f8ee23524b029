// A box within an array, in the one form that the runtime takes.
#pragma once

#include <sycl/id.hpp>

#include <array>

SCYTHE_BEGIN_SYCL
namespace detail {

/// In elements, by axis: the reverse of SYCL's order of dimensions.
struct Window {
  std::array<std::size_t, 3> extent{1, 1, 1};
  std::array<std::size_t, 3> size{1, 1, 1};
  std::array<std::size_t, 3> offset{};
  std::size_t element_size = 1;
  int dimensions = 1;
};

template <typename T, int Dimensions>
Window window_of(const range<Dimensions> &extent, const range<Dimensions> &size,
                 const id<Dimensions> &offset = {}) {
  Window window;
  for (int d = 0; d < Dimensions; ++d) {
    window.extent[Dimensions - 1 - d] = extent[d];
    window.size[Dimensions - 1 - d] = size[d];
    window.offset[Dimensions - 1 - d] = offset[d];
  }
  window.element_size = sizeof(T);
  window.dimensions = Dimensions;
  return window;
}

} // namespace detail
SCYTHE_END_SYCL
