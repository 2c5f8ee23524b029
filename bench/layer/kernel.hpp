// A kernel that does next to nothing, so that its time is that of a launch.
#pragma once

#include <sycl/sycl.hpp>

inline constexpr std::size_t group_size = 32;

struct Arrays {
  const int *steps;
};

inline void advance(sycl::nd_item<1> item, const Arrays &arrays, const int *scales, int *totals,
                    int count) {
  if (const int index = item.get_global_id(0); index < count)
    totals[index] += arrays.steps[index] * scales[index];
}
