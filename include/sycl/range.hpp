// The extent of an index space.
#pragma once

#include <sycl/detail/coordinates.hpp>

SCYTHE_BEGIN_SYCL

template <int Dimensions = 1>
class range : public detail::Coordinates<range<Dimensions>, Dimensions> {
  using Base = detail::Coordinates<range, Dimensions>;

public:
  constexpr range() noexcept = default;
  template <int D = Dimensions, SCYTHE_IF(D == 1)>
  constexpr range(std::size_t dim0) noexcept : Base(dim0) {}
  template <int D = Dimensions, SCYTHE_IF(D == 2)>
  constexpr range(std::size_t dim0, std::size_t dim1) noexcept : Base(dim0, dim1) {}
  template <int D = Dimensions, SCYTHE_IF(D == 3)>
  constexpr range(std::size_t dim0, std::size_t dim1, std::size_t dim2) noexcept
      : Base(dim0, dim1, dim2) {}

  constexpr std::size_t size() const noexcept {
    std::size_t product = 1;
    for (int d = 0; d < Dimensions; ++d)
      product *= this->get(d);
    return product;
  }
};

range(std::size_t) -> range<1>;
range(std::size_t, std::size_t) -> range<2>;
range(std::size_t, std::size_t, std::size_t) -> range<3>;

SCYTHE_END_SYCL
