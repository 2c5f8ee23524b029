// `cuComplex.h`, on pairs of a real and an imaginary part.
#pragma once

#include <sycl/builtins.hpp>
#include <sycl/vec.hpp>

namespace scythe::compat {

template <typename T> sycl::vec<T, 2> conj(sycl::vec<T, 2> z) { return {z[0], -z[1]}; }

template <typename T> T cabs(sycl::vec<T, 2> z) { return sycl::hypot(z[0], z[1]); }

template <typename T> sycl::vec<T, 2> cmul(sycl::vec<T, 2> a, sycl::vec<T, 2> b) {
  return {a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]};
}

/// Both are first scaled down by the divisor's size, so that its square stays in range.
template <typename T> sycl::vec<T, 2> cdiv(sycl::vec<T, 2> a, sycl::vec<T, 2> b) {
  const T size = sycl::fabs(b[0]) + sycl::fabs(b[1]);
  const sycl::vec<T, 2> unit = b / size;
  return compat::cmul(a / size, compat::conj(unit)) / (unit[0] * unit[0] + unit[1] * unit[1]);
}

/// `__hcmadd`: `a * b + c`, for a `vec` or an `marray` of two.
template <typename Pair> Pair cmul_add(Pair a, Pair b, Pair c) {
  using T = std::decay_t<decltype(a[0])>;
  const auto fused = [](T x, T y, T z) -> T {
    if constexpr (std::is_integral_v<T>)
      return x * y + z;
    else
      return sycl::fma(x, y, z);
  };
  return {fused(-a[1], b[1], fused(a[0], b[0], c[0])), fused(a[1], b[0], fused(a[0], b[1], c[1]))};
}

template <typename Pair> Pair complex_mul_add(Pair a, Pair b, Pair c) {
  return compat::cmul_add(a, b, c);
}

} // namespace scythe::compat
