#include "support.hpp"

#include <array>
#include <complex>
#include <limits>

namespace {

template <typename T> auto functions_of(std::complex<T> z) {
  const std::complex<T> w(0.5, -1.25);
  return std::array<std::complex<T>, 20>{
      z * w,        z / w,        std::abs(z),   std::arg(z),   std::exp(z),
      std::log(z),  std::sqrt(z), std::proj(z),  std::sin(z),   std::cos(z),
      std::tan(z),  std::sinh(z), std::cosh(z),  std::tanh(z),  std::asin(z),
      std::acos(z), std::atan(z), std::asinh(z), std::acosh(z), std::atanh(z) + std::pow(z, w)};
}

/// Both sides of every branch cut, and points beside the unit circle and far from it.
template <typename T> void expect_close_to_long_double(scythe::test::DeviceTest &test) {
  constexpr T parts[] = {-6, -1.5, -0.7, -0.0, 0.0, 0.001, 0.71, 2.5};
  std::vector<std::complex<T>> points;
  for (const T re : parts)
    for (const T im : parts)
      if (re != 0 || im != 0)
        points.emplace_back(re, im);

  auto *inputs = test.shared<std::complex<T>>(points.size());
  auto *results = test.shared<decltype(functions_of(*inputs))>(points.size());
  std::copy(points.begin(), points.end(), inputs);
  test.queue
      .parallel_for(points.size(), [=](sycl::id<1> i) { results[i] = functions_of(inputs[i]); })
      .wait();

  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto expected = functions_of<long double>(points[i]);
    for (std::size_t f = 0; f < expected.size(); ++f)
      EXPECT_LE(std::abs(std::complex<long double>(results[i][f]) - expected[f]),
                16 * std::numeric_limits<T>::epsilon() * std::abs(expected[f]))
          << "function " << f << " of " << points[i] << " gave " << results[i][f];
  }
}

} // namespace

DEVICE_TEST(Complex, FloatFunctions) { expect_close_to_long_double<float>(*this); }
DEVICE_TEST(Complex, DoubleFunctions) { expect_close_to_long_double<double>(*this); }

DEVICE_TEST(Complex, ArithmeticAtTheExtremes) {
  using Complex = std::complex<float>;
  constexpr float infinity = std::numeric_limits<float>::infinity();
  Complex *z = shared<Complex>(5);
  z[0] = {infinity, infinity};
  z[1] = {1, 0};
  z[3] = {3e38F, 3e38F};
  queue
      .single_task([=] {
        z[4] = z[1] / z[0];
        z[0] *= z[1];
        z[2] = z[1] / z[2];
        z[3] /= z[3];
      })
      .wait();
  EXPECT_EQ(z[0], Complex(infinity, infinity));
  EXPECT_EQ(z[2].real(), infinity);
  EXPECT_EQ(z[3], Complex(1, 0));
  EXPECT_EQ(z[4], Complex(0, 0));
}
