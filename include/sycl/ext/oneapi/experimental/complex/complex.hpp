// Complex numbers of `half`, `float` and `double`, with their maths.
//
// The formulas are the textbook ones: results for infinite or NaN parts are unspecified.
#pragma once

#include <sycl/builtins.hpp>

#include <complex>

SCYTHE_BEGIN_SYCL
namespace ext::oneapi::experimental {

template <typename T> class complex {
  static_assert(sycl::detail::is_real_v<T>, "complex needs half, float or double");

public:
  using value_type = T;

  constexpr complex(T re = {}, T im = {}) : re_(re), im_(im) {}
  template <typename U> constexpr complex(const complex<U> &z) : re_(z.real()), im_(z.imag()) {}
  constexpr complex(const std::complex<T> &z) : re_(z.real()), im_(z.imag()) {}
  constexpr operator std::complex<T>() const { return {re_, im_}; }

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

  friend constexpr complex operator*(complex z, complex w) {
    return {z.re_ * w.re_ - z.im_ * w.im_, z.re_ * w.im_ + z.im_ * w.re_};
  }
  friend constexpr complex operator*(complex z, T x) { return {z.re_ * x, z.im_ * x}; }
  friend constexpr complex operator*(T x, complex z) { return z * x; }

  /// Scales the divisor first, so that its square cannot overflow.
  friend complex operator/(complex z, complex w) {
    const T scale = sycl::fmax(sycl::fabs(w.re_), sycl::fabs(w.im_));
    const complex conjugate(w.re_ / scale, -w.im_ / scale);
    return z / scale * conjugate / (conjugate.re_ * conjugate.re_ + conjugate.im_ * conjugate.im_);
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
  friend constexpr bool operator!=(complex z, complex w) { return !(z == w); }

  friend std::ostream &operator<<(std::ostream &out, complex z) {
    return out << std::complex<double>(z.re_, z.im_);
  }
  friend std::istream &operator>>(std::istream &in, complex &z) {
    if (std::complex<double> read; in >> read)
      z = complex<double>(read);
    return in;
  }

private:
  T re_;
  T im_;
};

template <typename T> constexpr T real(complex<T> z) { return z.real(); }
template <typename T> constexpr T imag(complex<T> z) { return z.imag(); }
template <typename T> T abs(complex<T> z) { return sycl::hypot(z.real(), z.imag()); }
template <typename T> T arg(complex<T> z) { return sycl::atan2(z.imag(), z.real()); }
template <typename T> constexpr complex<T> conj(complex<T> z) { return {z.real(), -z.imag()}; }
template <typename T> constexpr T norm(complex<T> z) { return (z * conj(z)).real(); }

template <typename T> complex<T> proj(complex<T> z) {
  if (!sycl::isinf(z.real()) && !sycl::isinf(z.imag()))
    return z;
  return {std::numeric_limits<T>::infinity(), sycl::copysign(T(0), z.imag())};
}

template <typename T> complex<T> polar(T magnitude, T angle = {}) {
  return {magnitude * sycl::cos(angle), magnitude * sycl::sin(angle)};
}

template <typename T> complex<T> exp(complex<T> z) { return polar(sycl::exp(z.real()), z.imag()); }
template <typename T> complex<T> log(complex<T> z) { return {sycl::log(abs(z)), arg(z)}; }
template <typename T> complex<T> log10(complex<T> z) { return log(z) / T(2.30258509299404568402); }

template <typename T> complex<T> sqrt(complex<T> z) {
  const T larger = sycl::sqrt(abs(z) / 2 + sycl::fabs(z.real()) / 2);
  const T smaller = larger == 0 ? T(0) : sycl::fabs(z.imag()) / (2 * larger);
  if (z.real() < 0)
    return {smaller, sycl::copysign(larger, z.imag())};
  return {larger, sycl::copysign(smaller, z.imag())};
}

template <typename T> complex<T> pow(complex<T> z, complex<T> w) {
  if (z == T(0))
    return T(w == T(0) ? 1 : 0);
  return exp(w * log(z));
}
template <typename T> complex<T> pow(complex<T> z, typename complex<T>::value_type x) {
  return pow(z, complex<T>(x));
}
template <typename T> complex<T> pow(typename complex<T>::value_type x, complex<T> w) {
  return pow(complex<T>(x), w);
}

template <typename T> complex<T> sinh(complex<T> z) {
  return {sycl::sinh(z.real()) * sycl::cos(z.imag()), sycl::cosh(z.real()) * sycl::sin(z.imag())};
}
template <typename T> complex<T> cosh(complex<T> z) {
  return {sycl::cosh(z.real()) * sycl::cos(z.imag()), sycl::sinh(z.real()) * sycl::sin(z.imag())};
}
/// By the addition formula, whose terms stay finite far from the imaginary axis.
template <typename T> complex<T> tanh(complex<T> z) {
  const T x = sycl::tanh(z.real()), y = sycl::tan(z.imag());
  return complex<T>(x, y) / complex<T>(1, x * y);
}

// Kahan's formulas, which keep the branch cuts where they belong.
template <typename T> complex<T> asin(complex<T> z) {
  const complex<T> a = sqrt(T(1) - z), b = sqrt(T(1) + z);
  return {sycl::atan2(z.real(), (a * b).real()), sycl::asinh((conj(a) * b).imag())};
}
template <typename T> complex<T> acos(complex<T> z) {
  const complex<T> a = sqrt(T(1) - z), b = sqrt(T(1) + z);
  return {2 * sycl::atan2(a.real(), b.real()), sycl::asinh((conj(b) * a).imag())};
}
template <typename T> complex<T> acosh(complex<T> z) {
  const complex<T> a = sqrt(z - T(1)), b = sqrt(z + T(1));
  return {sycl::asinh((conj(a) * b).real()), 2 * sycl::atan2(a.imag(), b.real())};
}
template <typename T> complex<T> atanh(complex<T> z) {
  const T x = z.real(), y = z.imag();
  return {sycl::log1p(4 * x / norm(T(1) - z)) / 4,
          sycl::atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2};
}

template <typename T> complex<T> cos(complex<T> z) { return cosh(complex<T>(-z.imag(), z.real())); }

// name(z) = -i partner(i z)
#define SCYTHE_ROTATED(name, partner)                                                              \
  template <typename T> complex<T> name(complex<T> z) {                                            \
    const complex<T> w = partner(complex<T>(-z.imag(), z.real()));                                 \
    return {w.imag(), -w.real()};                                                                  \
  }
SCYTHE_ROTATED(sin, sinh)
SCYTHE_ROTATED(tan, tanh)
SCYTHE_ROTATED(asinh, asin)
SCYTHE_ROTATED(atan, atanh)
#undef SCYTHE_ROTATED

} // namespace ext::oneapi::experimental
SCYTHE_END_SYCL
