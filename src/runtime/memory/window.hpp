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
/// For a contiguous window.
Region region_of(const Window &window);

/// Copies all of `from`, in order, into the start of `to`, which is at least as large.
Action copy_between(void *destination, const Window &to, const void *source, const Window &from);
/// The pattern is one element.
Action fill_of(void *destination, const Window &window);

/// An array that holds just the window's elements.
Window packed(const Window &window);

} // namespace scythe::runtime
