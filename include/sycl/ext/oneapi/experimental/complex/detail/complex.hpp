// The class. What is hard about infinities is left to `std::complex`, which kernels can use too.
#pragma once

#include <sycl/half_type.hpp>
#include <sycl/stream.hpp>

#include <complex>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

template <typename T>
struct is_genfloat : std::bool_constant<std::is_same_v<T, half> || std::is_same_v<T, float> ||
                                        std::is_same_v<T, double>> {};

template <typename T> class complex;

template <typename T> struct is_gencomplex : std::false_type {};
template <typename T> struct is_gencomplex<complex<T>> : is_genfloat<T> {};

} // namespace ext::oneapi::experimental

namespace detail {

/// The standard type in which to compute for parts of type `T`.
template <typename T>
using StandardComplex = std::complex<std::conditional_t<std::is_same_v<T, double>, double, float>>;

template <typename T>
constexpr StandardComplex<T> standard(const ext::oneapi::experimental::complex<T> &z) {
  return {z.real(), z.imag()};
}

} // namespace detail

namespace ext::oneapi::experimental {

template <typename T> class complex {
  static_assert(is_genfloat<T>::value, "complex needs half, float or double");

public:
  using value_type = T;

  constexpr complex(T re = {}, T im = {}) : re_(re), im_(im) {}
  template <typename U> constexpr complex(const complex<U> &z) : re_(z.real()), im_(z.imag()) {}
  template <typename U, SCYTHE_IF(is_genfloat<U>::value)>
  constexpr complex(const std::complex<U> &z) : re_(z.real()), im_(z.imag()) {}

  template <typename U, SCYTHE_IF(is_genfloat<U>::value)>
  constexpr operator std::complex<U>() const {
    return {static_cast<U>(re_), static_cast<U>(im_)};
  }

  constexpr complex &operator=(T x) { return *this = complex(x); }

  constexpr T real() const { return re_; }
  constexpr T imag() const { return im_; }
  constexpr void real(T re) { re_ = re; }
  constexpr void imag(T im) { im_ = im; }

  friend constexpr complex operator+(complex z) { return z; }
  friend constexpr complex operator-(complex z) { return {-z.re_, -z.im_}; }

  friend constexpr complex operator+(complex z, complex w) {
    return {z.re_ + w.re_, z.im_ + w.im_};
  }
  friend constexpr complex operator+(complex z, T x) { return {z.re_ + x, z.im_}; }
  friend constexpr complex operator+(T x, complex z) { return z + x; }

  friend constexpr complex operator-(complex z, complex w) { return z + -w; }
  friend constexpr complex operator-(complex z, T x) { return z + -x; }
  friend constexpr complex operator-(T x, complex z) { return x + -z; }

  friend complex operator*(complex z, complex w) {
    return sycl::detail::standard(z) * sycl::detail::standard(w);
  }
  friend constexpr complex operator*(complex z, T x) { return {z.re_ * x, z.im_ * x}; }
  friend constexpr complex operator*(T x, complex z) { return z * x; }

  friend complex operator/(complex z, complex w) {
    return sycl::detail::standard(z) / sycl::detail::standard(w);
  }
  friend constexpr complex operator/(complex z, T x) { return {z.re_ / x, z.im_ / x}; }
  friend complex operator/(T x, complex z) { return complex(x) / z; }

#define SCYTHE_ASSIGNMENT(op)                                                                      \
  friend constexpr complex &operator op## = (complex & z, T x) { return z = z op x; }              \
  friend complex &operator op## = (complex & z, complex w) { return z = z op w; }
  SCYTHE_ASSIGNMENT(+)
  SCYTHE_ASSIGNMENT(-)
  SCYTHE_ASSIGNMENT(*)
  SCYTHE_ASSIGNMENT(/)
#undef SCYTHE_ASSIGNMENT

  friend constexpr bool operator==(complex z, complex w) {
    return z.re_ == w.re_ && z.im_ == w.im_;
  }
  friend constexpr bool operator==(complex z, T x) { return z == complex(x); }
  friend constexpr bool operator==(T x, complex z) { return z == complex(x); }
  friend constexpr bool operator!=(complex z, complex w) { return !(z == w); }
  friend constexpr bool operator!=(complex z, T x) { return !(z == x); }
  friend constexpr bool operator!=(T x, complex z) { return !(z == x); }

  template <typename Char, typename Traits>
  friend std::basic_ostream<Char, Traits> &operator<<(std::basic_ostream<Char, Traits> &out,
                                                      complex z) {
    return out << sycl::detail::standard(z);
  }
  template <typename Char, typename Traits>
  friend std::basic_istream<Char, Traits> &operator>>(std::basic_istream<Char, Traits> &in,
                                                      complex &z) {
    if (sycl::detail::StandardComplex<T> read; in >> read)
      z = complex(read);
    return in;
  }
  friend const stream &operator<<(const stream &out, complex z) {
    return out << '(' << z.re_ << ',' << z.im_ << ')';
  }

private:
  T re_;
  T im_;
};

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
