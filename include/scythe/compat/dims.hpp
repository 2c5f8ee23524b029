// CUDA's three extents, in which x varies fastest.
#pragma once

#include <sycl/id.hpp>
#include <sycl/range.hpp>

#include <cstddef>

namespace scythe::compat {

/// What the `dim3` of both faces share. They differ in which conversions are implicit.
template <typename Self> struct Extents {
  unsigned x, y, z;

  // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): the faces inherit it
  constexpr Extents(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}

  constexpr std::size_t size() const { return std::size_t{x} * y * z; }
  operator sycl::range<3>() const { return {z, y, x}; }

  friend constexpr Self operator*(const Self &a, const Self &b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
  }
  friend constexpr Self operator+(const Self &a, const Self &b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend constexpr Self operator-(const Self &a, const Self &b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
};

} // namespace scythe::compat
