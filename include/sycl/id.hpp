// A position in an index space.
#pragma once

#include <sycl/range.hpp>

SCYTHE_BEGIN_SYCL

template <int Dimensions, bool WithOffset> class item;

template <int Dimensions = 1> class id : public detail::Coordinates<id<Dimensions>, Dimensions> {
  using Base = detail::Coordinates<id, Dimensions>;

public:
  constexpr id() noexcept = default;
  template <int D = Dimensions, SCYTHE_IF(D == 1)>
  constexpr id(std::size_t dim0) noexcept : Base(dim0) {}
  template <int D = Dimensions, SCYTHE_IF(D == 2)>
  constexpr id(std::size_t dim0, std::size_t dim1) noexcept : Base(dim0, dim1) {}
  template <int D = Dimensions, SCYTHE_IF(D == 3)>
  constexpr id(std::size_t dim0, std::size_t dim1, std::size_t dim2) noexcept
      : Base(dim0, dim1, dim2) {}

  constexpr id(const range<Dimensions> &extent) noexcept {
    for (int d = 0; d < Dimensions; ++d)
      (*this)[d] = extent[d];
  }
  template <bool WithOffset>
  constexpr id(const item<Dimensions, WithOffset> &work_item) noexcept : id(work_item.get_id()) {}

  constexpr operator detail::IndexIfLinear<Dimensions>() const noexcept {
    return detail::IndexIfLinear<Dimensions>(this->get(0));
  }

  // With a number, comparing as ids and comparing as numbers would be equally good.
#define SCYTHE_COMPARISON(op)                                                                      \
  template <typename T, SCYTHE_IF(Dimensions == 1 && detail::is_index_v<T>)>                       \
  friend constexpr bool operator op(const id &lhs, const T &rhs) noexcept {                        \
    return lhs[0] op static_cast<std::size_t>(rhs);                                                \
  }                                                                                                \
  template <typename T, SCYTHE_IF(Dimensions == 1 && detail::is_index_v<T>)>                       \
  friend constexpr bool operator op(const T &lhs, const id &rhs) noexcept {                        \
    return static_cast<std::size_t>(lhs) op rhs[0];                                                \
  }
  SCYTHE_COMPARISON(==)
  SCYTHE_COMPARISON(!=)
#undef SCYTHE_COMPARISON
};

id(std::size_t) -> id<1>;
id(std::size_t, std::size_t) -> id<2>;
id(std::size_t, std::size_t, std::size_t) -> id<3>;

namespace detail {

/// The row-major number of `position` within `extent`.
template <int Dimensions>
constexpr std::size_t linearise(const id<Dimensions> &position, const range<Dimensions> &extent) {
  std::size_t linear = position[0];
  for (int d = 1; d < Dimensions; ++d)
    linear = linear * extent[d] + position[d];
  return linear;
}

/// The inverse of `linearise`.
template <int Dimensions>
constexpr id<Dimensions> delinearise(std::size_t linear, const range<Dimensions> &extent) {
  id<Dimensions> position;
  for (int d = Dimensions - 1; d > 0; --d) {
    position[d] = linear % extent[d];
    linear /= extent[d];
  }
  position[0] = linear;
  return position;
}

} // namespace detail
SCYTHE_END_SYCL
