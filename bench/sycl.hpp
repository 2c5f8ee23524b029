// What the SYCL kernels share.
#pragma once

#include "device.hpp"

#include <sycl/sycl.hpp>

namespace bench {

inline sycl::queue &queue() {
  static sycl::queue instance{sycl::property::queue::in_order{}};
  return instance;
}

inline sycl::nd_range<1> line(std::size_t items) { return {items, group_size}; }

inline sycl::nd_range<2> square(std::size_t side) {
  return {sycl::range<2>(side, side), sycl::range<2>(tile, tile)};
}

} // namespace bench
