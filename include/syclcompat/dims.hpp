#pragma once

#include <scythe/compat/dims.hpp>

#include <stdexcept>

namespace syclcompat {

/// Converts to and from a range of any rank.
class dim3 : public ::scythe::compat::Extents<dim3> {
public:
  using Extents::Extents;
  dim3(const sycl::range<1> &range) : Extents(range[0]) {}
  dim3(const sycl::range<2> &range) : Extents(range[1], range[0]) {}
  dim3(const sycl::range<3> &range) : Extents(range[2], range[1], range[0]) {}

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): they convert to other types
  operator sycl::range<1>() const {
    require(y == 1 && z == 1, "a dim3 converts to sycl::range<1> only if y and z are 1");
    return {x};
  }
  operator sycl::range<2>() const {
    require(z == 1, "a dim3 converts to sycl::range<2> only if z is 1");
    return {y, x};
  }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

private:
  static void require(bool holds, const char *rule) {
    if (!holds)
      throw std::invalid_argument(rule);
  }
};

} // namespace syclcompat
