// `experimental::complex`, against the host's `std::complex`.
#include "support.hpp"

#include <sycl/ext/oneapi/experimental/complex/complex.hpp>

namespace {

namespace experimental = sycl::ext::oneapi::experimental;
using experimental::complex;
using sycl::half;

/// Finds either library's functions by their arguments.
template <typename Z> std::array<Z, 20> all_functions(Z z) {
  const Z w(0.5, -1.25);
  return {z * w,   z / w,    Z(abs(z), arg(z)), proj(z),  exp(z),
          log(z),  log10(z), sqrt(z),           sin(z),   cos(z),
          tan(z),  sinh(z),  cosh(z),           tanh(z),  asin(z),
          acos(z), atan(z),  asinh(z),          acosh(z), atanh(z)};
}

/// C leaves some signs open where the argument is not finite.
bool agrees(double value, double expected, double size, bool has_sure_sign) {
  if (std::isnan(expected) || std::isnan(value))
    return std::isnan(expected) && std::isnan(value);
  if (has_sure_sign && std::signbit(value) != std::signbit(expected))
    return false;
  return std::abs(value) == std::abs(expected) ||
         std::abs(std::abs(value) - std::abs(expected)) <= 1e-13 * size;
}

DEVICE_TEST(Complex, AgreesOnBothSidesOfEachCutAndAtInfinity) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr std::array parts{-infinity, -1e200, -30.0, -2.0, -0.3,     -0.0,
                             0.0,       0.7,    1.0,   1.5,  infinity, double{NAN}};
  constexpr std::size_t count = parts.size() * parts.size();
  auto *in = shared<complex<double>>(count);
  for (std::size_t i = 0; i < count; ++i)
    in[i] = {parts[i / parts.size()], parts[i % parts.size()]};
  auto *out = shared<std::array<complex<double>, 20>>(count);
  queue.parallel_for(count, [=](std::size_t i) { out[i] = all_functions(in[i]); }).wait();

  for (std::size_t i = 0; i < count; ++i) {
    const auto expected = all_functions<std::complex<double>>(in[i]);
    const bool is_finite = std::isfinite(norm(in[i]));
    for (std::size_t k = 0; k < expected.size(); ++k) {
      const double size = std::isfinite(abs(expected[k])) ? abs(expected[k]) : 1;
      EXPECT_TRUE(agrees(out[i][k].real(), expected[k].real(), size, is_finite) &&
                  agrees(out[i][k].imag(), expected[k].imag(), size, is_finite))
          << "function " << k << " of " << in[i] << " is " << out[i][k] << ", not " << expected[k];
    }
  }
}

TEST(Complex, MixesWithOtherTypes) {
  static_assert(std::is_trivially_copyable_v<complex<half>> && sizeof(complex<half>) == 4);
  static_assert(std::is_same_v<decltype(pow(complex<half>(), 2.0F)), complex<float>>);
  static_assert(std::is_same_v<decltype(pow(2.0F, complex<double>())), complex<double>>);
  static_assert(experimental::real(3) == 3.0 && experimental::imag(2.5F) == 0);

  complex<half> z(1, 2);
  z *= complex<double>(3, 4);
  EXPECT_EQ(z, complex<half>(-5, 10));
  z = 2;
  EXPECT_TRUE(z == 2 && 3 != z);
  const std::complex<double> converted = complex<float>(std::complex<double>(1, -1));
  EXPECT_EQ(converted, std::complex<double>(1, -1));
  EXPECT_EQ(norm(complex<float>(NAN, INFINITY)), INFINITY);
  EXPECT_EQ(experimental::polar(INFINITY), complex<float>(INFINITY));
  EXPECT_EQ(pow(complex<float>(), complex<float>()), 1.0F);
  EXPECT_FLOAT_EQ(experimental::arg(-1.0F), 3.14159265F);

  std::stringstream text("(1.5,-2)");
  text >> z;
  EXPECT_EQ(testing::PrintToString(z), "(1.5,-2)");
}

DEVICE_TEST(Complex, WorksInArrays) {
  using Z = complex<float>;
  using Pair = sycl::marray<Z, 2>;
  Pair *pairs = shared<Pair>(3, Pair(Z(3, 4), Z(-4, 0)));
  auto *lengths = shared<sycl::marray<float, 2>>();
  queue.single_task([=] {
    *lengths = experimental::abs(pairs[0]);
    pairs[0] = experimental::conj(pairs[0]) * pairs[0] - Z(0, 1);
    pairs[1] = experimental::pow(experimental::sqrt(pairs[1]), 2.0F);
    pairs[2] = experimental::polar(*lengths) + experimental::proj(*lengths);
  });
  queue.wait();
  EXPECT_TRUE(sycl::all(*lengths == sycl::marray<float, 2>(5, 4)));
  EXPECT_TRUE(sycl::all(pairs[0] == Pair(Z(25, -1), Z(16, -1))));
  EXPECT_TRUE(sycl::all(experimental::abs(pairs[1] - Pair(Z(3, 4), Z(-4, 0))) < 1e-5F));
  EXPECT_TRUE(sycl::all(pairs[2] == Pair(Z(10), Z(8))));
}

template <typename Z> void check_group_algorithms(scythe::test::DeviceTest &test) {
  Z *out = test.shared<Z>(4);
  test.queue.parallel_for(sycl::nd_range<1>(64, 64), sycl::reduction(out + 3, sycl::plus<Z>()),
                          [=](sycl::nd_item<1> item, auto &total) {
                            const sycl::group<1> group = item.get_group();
                            const Z z(item.get_local_id(0), 1);
                            const Z sum = sycl::reduce_over_group(group, z, sycl::plus<>());
                            const Z turns = sycl::exclusive_scan_over_group(group, Z(0, 1),
                                                                            sycl::multiplies<Z>());
                            const Z fifth = sycl::group_broadcast(group, z, 5);
                            total += z;
                            if (item.get_local_id(0) == 39)
                              out[0] = sum, out[1] = turns, out[2] = fifth;
                          });
  EXPECT_EQ(test.read(out, 4), (std::vector{Z(2016, 64), Z(0, -1), Z(5, 1), Z(2016, 64)}));
}

DEVICE_TEST(Complex, WorksInGroupAlgorithms) {
  check_group_algorithms<complex<float>>(*this);
  check_group_algorithms<std::complex<double>>(*this);
}

} // namespace
