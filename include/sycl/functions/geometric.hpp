// The geometric functions.
#pragma once

#include <sycl/functions/native.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

template <typename T, typename P, typename Q> constexpr Working<T> dot(const P &p, const Q &q) {
  Working<T> sum = 0;
  repeat<count_v<Widest<P, Q>>>([&](std::size_t i) {
    const auto term = operand<T>(detail::element(p, i)) * operand<T>(detail::element(q, i));
    sum = i == 0 ? term : sum + term;
  });
  return sum;
}

/// A power of two that brings a vector whose sum of squares is `square` into the range where that
/// sum neither overflows nor loses digits. Nearly always 1.
template <typename T> T safe_scale(T square) {
  using Limits = std::numeric_limits<T>;
  constexpr auto down = static_cast<T>(sizeof(T) == 4 ? 0x1p-66 : 0x1p-514);
  constexpr auto up = static_cast<T>(sizeof(T) == 4 ? 0x1p90 : 0x1p600);
  return square > (Limits::max)() ? down : square < (Limits::min)() * 0x1p20F ? up : 1;
}

template <typename T, typename P> auto scaled(const P &p, Working<T> scale) {
  return map<Working<T>>([&](T x) { return operand<T>(x) * scale; }, p);
}

template <typename T, typename P> Working<T> length(const P &p) {
  if constexpr (count_v<P> == 1)
    return libm::fabs(operand<T>(detail::element(p, 0)));
  const Working<T> square = detail::dot<T>(p, p);
  const Working<T> scale = detail::safe_scale(square);
  if (__builtin_expect(scale == 1, true))
    return libm::sqrt(square);
  const auto q = detail::scaled<T>(p, scale);
  return libm::sqrt(detail::dot<Working<T>>(q, q)) / scale;
}

/// Infinite elements outweigh all the others, and count alike.
template <typename T, typename P> auto direction(const P &p) {
  auto q = detail::scaled<T>(p, 1);
  Working<T> square = detail::dot<T>(p, p);
  if (const Working<T> scale = detail::safe_scale(square); __builtin_expect(scale != 1, false)) {
    q = detail::scaled<T>(p, scale);
    if (__builtin_isinf(detail::dot<Working<T>>(q, q)))
      q = map<Working<T>>(
          [](auto x) { return libm::copysign(decltype(x)(__builtin_isinf(x) != 0), x); }, q);
    square = detail::dot<Working<T>>(q, q);
  }
  const Working<T> size = square == 0 ? 1 : libm::sqrt(square);
  return map<T>([&](Working<T> x) { return x / size; }, q);
}

template <typename T, typename P, typename Q> constexpr auto difference(const P &p, const Q &q) {
  return map<Working<T>>([](T x, T y) { return operand<T>(x) - operand<T>(y); }, p, q);
}

} // namespace detail

template <typename P, typename Q, typename T = detail::RealOf<P, Q>> constexpr T dot(P p, Q q) {
  return detail::dot<T>(p, q);
}

template <typename P, typename Q, typename T = detail::RealOf<P, Q>,
          SCYTHE_IF(detail::count_v<P> == 3 || detail::count_v<P> == 4)>
constexpr auto cross(P p, Q q) {
  detail::Mapped<T, P> result{};
  detail::repeat<3>([&](std::size_t i) {
    const std::size_t j = (i + 1) % 3, k = (i + 2) % 3;
    result[i] = detail::operand<T>(p[j]) * detail::operand<T>(q[k]) -
                detail::operand<T>(p[k]) * detail::operand<T>(q[j]);
  });
  return result;
}

template <typename... P, SCYTHE_IF(sizeof...(P) == 1), typename T = detail::RealOf<P...>>
T length(P... p) {
  return detail::length<T>(p...);
}

template <typename P, typename Q, typename T = detail::RealOf<P, Q>> T distance(P p, Q q) {
  return detail::length<detail::Working<T>>(detail::difference<T>(p, q));
}

template <typename... P, SCYTHE_IF(sizeof...(P) == 1), typename T = detail::RealOf<P...>>
auto normalize(P... p) {
  return detail::direction<T>(p...);
}

template <typename P, typename T = detail::RealOf<P>> T fast_length(P p) {
  return detail::approximate::sqrt(detail::dot<T>(p, p));
}

template <typename P, typename Q, typename T = detail::RealOf<P, Q>> T fast_distance(P p, Q q) {
  return sycl::fast_length(detail::difference<T>(p, q));
}

template <typename P, typename T = detail::RealOf<P>> auto fast_normalize(P p) {
  const auto square = detail::dot<T>(p, p);
  const auto scale = square == 0 ? 1 : detail::scalar::rsqrt(square);
  return detail::map<T>([&](T x) { return detail::operand<T>(x) * scale; }, p);
}

SCYTHE_END_SYCL
