// `experimental::complex` against `std::complex`.
#include "support.hpp"

#include <sycl/ext/oneapi/experimental/complex/complex.hpp>

namespace {

namespace experimental = sycl::ext::oneapi::experimental;

/// Finds either library's functions by their arguments.
template <typename Z> std::array<Z, 21> all_functions(Z z, Z w) {
  return {z * w - 2.0, z / w,    Z(abs(z), arg(z)), Z(norm(z)), exp(z),  log(z),
          log10(z),    sqrt(z),  pow(z, w),         sin(z),     cos(z),  tan(z),
          sinh(z),     cosh(z),  tanh(z),           asin(z),    acos(z), atan(z),
          asinh(z),    acosh(z), atanh(z)};
}

DEVICE_TEST(Complex, AgreesWithTheStandardLibraryOnBothSidesOfEachCut) {
  using Z = experimental::complex<double>;
  const std::array parts{-30.0, -2.0, -0.3, -0.0, 0.0, 0.7, 1.5};
  const auto point = [=](std::size_t i) { return Z(parts[i / 7], parts[i % 7]); };
  constexpr Z w(0.5, -1.25);
  auto *out = shared<std::array<Z, 21>>(49);
  queue.parallel_for(49, [=](std::size_t i) { out[i] = all_functions(point(i), w); });
  queue.wait_and_throw();

  for (std::size_t i = 0; i < 49; ++i) {
    if (point(i) == 0.0)
      continue;
    const auto expected = all_functions<std::complex<double>>(point(i), w);
    for (std::size_t k = 0; k < expected.size(); ++k)
      EXPECT_LE(abs(out[i][k] - Z(expected[k])), 1e-13 * std::abs(expected[k]))
          << "function " << k << " of " << point(i) << " is " << out[i][k];
  }
}

static_assert(experimental::complex<sycl::half>(1, 2) * experimental::complex<sycl::half>(3, 4) ==
              experimental::complex<sycl::half>(-5, 10));

} // namespace
