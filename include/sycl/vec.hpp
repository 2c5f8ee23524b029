// Short vectors that are aligned to their size.
#pragma once

#include <sycl/detail/vec_interface.hpp>

SCYTHE_BEGIN_SYCL

struct elem {
  static constexpr int x = 0, y = 1, z = 2, w = 3;
  static constexpr int r = 0, g = 1, b = 2, a = 3;
  static constexpr int s0 = 0, s1 = 1, s2 = 2, s3 = 3, s4 = 4, s5 = 5, s6 = 6, s7 = 7;
  static constexpr int s8 = 8, s9 = 9, sA = 10, sB = 11, sC = 12, sD = 13, sE = 14, sF = 15;
};

template <typename DataT, int NumElements>
class vec : public detail::arrays::VecInterface<vec<DataT, NumElements>, DataT, NumElements> {
  using Base = detail::arrays::VecInterface<vec, DataT, NumElements>;

  template <typename T> static constexpr bool is_scalar = std::is_convertible_v<const T &, DataT>;

public:
  vec() = default;

  template <typename T, SCYTHE_IF(NumElements > 1 && is_scalar<T>)>
  constexpr explicit vec(const T &value) : elements_{} {
    detail::repeat<NumElements>([&](std::size_t i) { elements_[i] = static_cast<DataT>(value); });
  }

  /// From scalars, vectors and swizzles, laid end to end. A lone part may not change the type.
  template <typename First, typename... Rest,
            SCYTHE_IF(detail::concatenates_v<DataT, NumElements, First, Rest...> &&
                      (sizeof...(Rest) > 0 || NumElements == 1 ||
                       std::is_same_v<detail::Value<First>, vec>))>
  constexpr vec(const First &first, const Rest &...rest) : elements_{} {
    detail::concatenate(elements_, first, rest...);
  }

  template <typename T = DataT, SCYTHE_IF(is_scalar<T>)> constexpr vec &operator=(const T &value) {
    return *this = vec(value);
  }

  constexpr DataT &operator[](int index) { return elements_[index]; }
  constexpr const DataT &operator[](int index) const { return elements_[index]; }

  template <int... Indices> constexpr auto swizzle() {
    return view<Base::template checked<Indices>()...>();
  }
  template <int... Indices> constexpr auto swizzle() const {
    return view<Base::template checked<Indices>()...>();
  }

private:
  friend Base;

  template <int... Indices> constexpr auto view() {
    return detail::Make::of<detail::Swizzle<vec, Indices...>>(this);
  }
  template <int... Indices> constexpr auto view() const {
    return detail::Make::of<detail::Swizzle<const vec, Indices...>>(this);
  }

  alignas(Base::byte_size() < 64 ? Base::byte_size()
                                 : 64) DataT elements_[Base::byte_size() / sizeof(DataT)];
};

template <typename T, typename... U, SCYTHE_IF((std::is_same_v<T, U> && ...))>
vec(T, U...) -> vec<T, sizeof...(U) + 1>;

SCYTHE_END_SYCL
