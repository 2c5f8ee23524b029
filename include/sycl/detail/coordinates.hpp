// What `id` and `range` share: one to three sizes, with element-wise arithmetic.
#pragma once

#include <sycl/detail/config.hpp>

#include <cstddef>
#include <type_traits>

SCYTHE_BEGIN_SYCL
namespace detail {

template <typename T>
inline constexpr bool is_index_v =
    std::is_integral_v<T> || (std::is_enum_v<T> && std::is_convertible_v<T, std::size_t>);

/// What a one-dimensional position converts to. A conversion template would not do, because
/// subscripts and the built-in operators ignore those.
struct NotAnIndex {
  constexpr explicit NotAnIndex(std::size_t) {}
};
template <int Dimensions>
using IndexIfLinear = std::conditional_t<Dimensions == 1, std::size_t, NotAnIndex>;

template <typename Self, int Dimensions> class Coordinates {
  static_assert(Dimensions >= 1 && Dimensions <= 3, "SYCL has one, two or three dimensions");

public:
  static constexpr int dimensions = Dimensions;

  constexpr std::size_t get(int dimension) const noexcept { return values_[slot(dimension)]; }
  constexpr std::size_t &operator[](int dimension) noexcept { return values_[slot(dimension)]; }
  constexpr std::size_t operator[](int dimension) const noexcept {
    return values_[slot(dimension)];
  }

  friend constexpr bool operator==(const Self &lhs, const Self &rhs) noexcept {
    for (int d = 0; d < Dimensions; ++d)
      if (lhs[d] != rhs[d])
        return false;
    return true;
  }
  friend constexpr bool operator!=(const Self &lhs, const Self &rhs) noexcept {
    return !(lhs == rhs);
  }

// With a loop, ids would stay in memory until it was unrolled, and early passes trace them.
#define SCYTHE_BINARY(op)                                                                          \
  friend constexpr Self operator op(const Self &lhs, const Self &rhs) noexcept {                   \
    Self result;                                                                                   \
    result[0] = lhs[0] op rhs[0];                                                                  \
    if constexpr (Dimensions > 1)                                                                  \
      result[1] = lhs[1] op rhs[1];                                                                \
    if constexpr (Dimensions > 2)                                                                  \
      result[2] = lhs[2] op rhs[2];                                                                \
    return result;                                                                                 \
  }                                                                                                \
  template <typename T, SCYTHE_IF(is_index_v<T>)>                                                  \
  friend constexpr Self operator op(const Self &lhs, const T &rhs) noexcept {                      \
    return lhs op filled(static_cast<std::size_t>(rhs));                                           \
  }                                                                                                \
  template <typename T, SCYTHE_IF(is_index_v<T>)>                                                  \
  friend constexpr Self operator op(const T &lhs, const Self &rhs) noexcept {                      \
    return filled(static_cast<std::size_t>(lhs)) op rhs;                                           \
  }
#define SCYTHE_ARITHMETIC(op)                                                                      \
  SCYTHE_BINARY(op)                                                                                \
  friend constexpr Self &operator op## = (Self & lhs, const Self &rhs) noexcept {                  \
    return lhs = lhs op rhs;                                                                       \
  }                                                                                                \
  template <typename T, SCYTHE_IF(is_index_v<T>)>                                                  \
  friend constexpr Self &operator op## = (Self & lhs, const T &rhs) noexcept {                     \
    return lhs = lhs op rhs;                                                                       \
  }
  SCYTHE_ARITHMETIC(+)
  SCYTHE_ARITHMETIC(-)
  SCYTHE_ARITHMETIC(*)
  SCYTHE_ARITHMETIC(/)
  SCYTHE_ARITHMETIC(%)
  SCYTHE_ARITHMETIC(<<)
  SCYTHE_ARITHMETIC(>>)
  SCYTHE_ARITHMETIC(&)
  SCYTHE_ARITHMETIC(|)
  SCYTHE_ARITHMETIC(^)
  SCYTHE_BINARY(&&)
  SCYTHE_BINARY(||)
  SCYTHE_BINARY(<)
  SCYTHE_BINARY(>)
  SCYTHE_BINARY(<=)
  SCYTHE_BINARY(>=)
#undef SCYTHE_ARITHMETIC
#undef SCYTHE_BINARY

  friend constexpr Self operator+(const Self &rhs) noexcept { return rhs; }
  friend constexpr Self operator-(const Self &rhs) noexcept { return Self() - rhs; }
  friend constexpr Self &operator++(Self &rhs) noexcept { return rhs += 1; }
  friend constexpr Self &operator--(Self &rhs) noexcept { return rhs -= 1; }
  friend constexpr Self operator++(Self &lhs, int) noexcept { return ++lhs - 1; }
  friend constexpr Self operator--(Self &lhs, int) noexcept { return --lhs + 1; }

private:
  /// Kernels that came from CUDA go on asking for dimension 2 after they have been given only one.
  static constexpr int slot(int dimension) noexcept { return Dimensions == 1 ? 0 : dimension; }

  friend Self;
  constexpr Coordinates() noexcept = default;
  template <typename... Sizes>
  constexpr explicit Coordinates(std::size_t first, Sizes... rest) noexcept
      : values_{first, rest...} {}

  static constexpr Self filled(std::size_t value) noexcept {
    Self result;
    for (int d = 0; d < Dimensions; ++d)
      result[d] = value;
    return result;
  }

  std::size_t values_[Dimensions] = {};
};

} // namespace detail
SCYTHE_END_SYCL
