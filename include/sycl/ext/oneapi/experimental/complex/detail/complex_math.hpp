// Functions of complex numbers, and of each element of an `marray` of them.
#pragma once

#include <sycl/ext/oneapi/experimental/complex/detail/complex.hpp>
#include <sycl/marray.hpp>

SCYTHE_BEGIN_SYCL
namespace detail {

/// The type of the parts of `T` as a complex number, if it can be taken for one.
template <typename T, typename = void> struct PartOf {};
template <typename T>
struct PartOf<T, std::enable_if_t<ext::oneapi::experimental::is_genfloat<T>::value>> {
  using Type = T;
};
template <typename T> struct PartOf<T, std::enable_if_t<std::is_integral_v<T>>> {
  using Type = double;
};
template <typename T> struct PartOf<ext::oneapi::experimental::complex<T>> {
  using Type = T;
};
template <typename T> using Part = typename PartOf<T>::Type;

template <typename T> using AsComplex = ext::oneapi::experimental::complex<Part<T>>;

template <typename A, typename B>
using WiderComplex =
    std::conditional_t<(sizeof(Part<A>) > sizeof(Part<B>)), AsComplex<A>, AsComplex<B>>;

template <typename... T>
inline constexpr bool any_complex_v = (ext::oneapi::experimental::is_gencomplex<T>::value || ...);

} // namespace detail

namespace ext::oneapi::experimental {

// These take real numbers too.

template <typename T> constexpr sycl::detail::Part<T> real(const T &z) {
  return sycl::detail::AsComplex<T>(z).real();
}
template <typename T> constexpr sycl::detail::Part<T> imag(const T &z) {
  return sycl::detail::AsComplex<T>(z).imag();
}
template <typename T> constexpr sycl::detail::AsComplex<T> conj(const T &z) {
  return {experimental::real(z), -experimental::imag(z)};
}
template <typename T> sycl::detail::AsComplex<T> proj(const T &z) {
  return std::proj(sycl::detail::standard(sycl::detail::AsComplex<T>(z)));
}
template <typename T> sycl::detail::Part<T> arg(const T &z) {
  return std::arg(sycl::detail::standard(sycl::detail::AsComplex<T>(z)));
}
/// Projected first, so that an infinite part outweighs a NaN.
template <typename T> sycl::detail::Part<T> norm(const T &z) {
  const auto w = sycl::detail::standard(experimental::proj(z));
  return w.real() * w.real() + w.imag() * w.imag();
}

template <typename T> T abs(const complex<T> &z) { return std::abs(sycl::detail::standard(z)); }

template <typename T, SCYTHE_IF(is_genfloat<T>::value)>
complex<T> polar(const T &magnitude, const T &angle = {}) {
  const auto unit = std::exp(sycl::detail::StandardComplex<T>(0, angle));
  return {static_cast<T>(magnitude * unit.real()),
          angle == T() ? angle : static_cast<T>(magnitude * unit.imag())};
}

template <typename A, typename B, SCYTHE_IF(sycl::detail::any_complex_v<A, B>),
          typename Result = sycl::detail::WiderComplex<A, B>>
Result pow(const A &base, const B &exponent) {
  if (Result(exponent) == Result())
    return Result(1);
  return std::pow(sycl::detail::standard(Result(base)), sycl::detail::standard(Result(exponent)));
}

#define SCYTHE_ON_ARRAYS(name)                                                                     \
  template <typename T, std::size_t N> auto name(const marray<complex<T>, N> &values) {            \
    using Result = decltype(experimental::name(values[0]));                                        \
    return sycl::detail::map<Result>([](complex<T> z) { return experimental::name(z); }, values);  \
  }
#define SCYTHE_STANDARD(name)                                                                      \
  template <typename T> complex<T> name(const complex<T> &z) {                                     \
    return std::name(sycl::detail::standard(z));                                                   \
  }                                                                                                \
  SCYTHE_ON_ARRAYS(name)

// clang-format off
SCYTHE_ON_ARRAYS(real) SCYTHE_ON_ARRAYS(imag) SCYTHE_ON_ARRAYS(conj) SCYTHE_ON_ARRAYS(proj)
SCYTHE_ON_ARRAYS(arg) SCYTHE_ON_ARRAYS(norm) SCYTHE_ON_ARRAYS(abs)
SCYTHE_STANDARD(exp) SCYTHE_STANDARD(log) SCYTHE_STANDARD(log10) SCYTHE_STANDARD(sqrt)
SCYTHE_STANDARD(sin) SCYTHE_STANDARD(sinh) SCYTHE_STANDARD(asin) SCYTHE_STANDARD(asinh)
SCYTHE_STANDARD(cos) SCYTHE_STANDARD(cosh) SCYTHE_STANDARD(acos) SCYTHE_STANDARD(acosh)
SCYTHE_STANDARD(tan) SCYTHE_STANDARD(tanh) SCYTHE_STANDARD(atan) SCYTHE_STANDARD(atanh)
#undef SCYTHE_STANDARD
#undef SCYTHE_ON_ARRAYS

template <typename T, std::size_t N, SCYTHE_IF(is_genfloat<T>::value)>
marray<complex<T>, N> proj(const marray<T, N> &values) {
  // clang-format on
  return sycl::detail::map<complex<T>>([](T x) { return experimental::proj(x); }, values);
}

// In these, either operand may be a single value.

template <
    typename A, typename B,
    SCYTHE_IF(sycl::detail::is_array_v<sycl::detail::Widest<A, B>> &&sycl::detail::conform_v<A, B>),
    typename Result = decltype(experimental::pow(sycl::detail::ElementOf<A>(),
                                                 sycl::detail::ElementOf<B>()))>
sycl::detail::Mapped<Result, A, B> pow(const A &base, const B &exponent) {
  return sycl::detail::map<Result>([](auto z, auto w) { return experimental::pow(z, w); }, base,
                                   exponent);
}

template <typename A, typename B = sycl::detail::ElementOf<A>,
          typename Array = sycl::detail::Widest<A, B>,
          SCYTHE_IF(sycl::detail::is_array_v<Array> &&sycl::detail::conform_v<A, B>)>
auto polar(const A &magnitude, const B &angle = {}) {
  using T = sycl::detail::ElementOf<Array>;
  return sycl::detail::map<complex<T>>([](T r, T a) { return experimental::polar(r, a); },
                                       magnitude, angle);
}

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
