// Boxes within arrays, as stretches of bytes.
#pragma once

#include "runtime/graph/operation.hpp"

#include <sycl/detail/window.hpp>

namespace scythe::runtime {

using sycl::detail::Window;

struct Region {
  std::size_t offset = 0;
  std::size_t bytes = 0;

  std::size_t end() const { return offset + bytes; }
};

/// Throws `errc::invalid` if the window sticks out of its array. `what` is like "an accessor".
void check_bounds(const Window &window, const char *what);

/// SIZE_MAX on overflow.
std::size_t bytes_in(const Window &window);
bool is_contiguous(const Window &window);

/// In order, each as long as it can be. None if the window is empty.
std::vector<Region> regions_of(const Window &window);

/// Copies all of `from`, in order, into the start of `to`, which is at least as large.
Action copy_between(void *destination, const std::vector<Region> &to, const void *source,
                    const std::vector<Region> &from);
Action fill_of(void *destination, const std::vector<Region> &regions, std::size_t pattern_bytes);

} // namespace scythe::runtime
