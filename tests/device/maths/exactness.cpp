// What programs expect of the CPU's maths functions, though SYCL's bounds do not promise it.
#include "support.hpp"

#include <cmath>

namespace {

using scythe::test::DeviceTest;

template <typename T> struct Case {
  T x;
  T y;
  T expected;
};

template <typename T, typename Function>
void expect_exactly(DeviceTest &test, const std::vector<Case<T>> &cases, Function function) {
  if (test.device.get_backend() != sycl::backend::ext_oneapi_native_cpu)
    return;
  auto *in = test.shared<Case<T>>(cases.size());
  std::copy(cases.begin(), cases.end(), in);
  T *out = test.shared<T>(cases.size());
  test.queue.parallel_for(cases.size(), [=](int i) { out[i] = function(in[i].x, in[i].y); });
  test.queue.wait_and_throw();
  for (std::size_t i = 0; i < cases.size(); ++i)
    ASSERT_EQ(out[i], cases[i].expected) << std::hexfloat << cases[i].x << ", " << cases[i].y;
}

/// Whole powers and square roots of odd numbers, each times some powers of two.
template <typename T> void check_powers(DeviceTest &test) {
  constexpr std::uint64_t limit = std::uint64_t{1} << std::numeric_limits<T>::digits;
  std::vector<Case<T>> cases;
  for (int base = 3; base < 4096; base += 2)
    for (const int scale : {-4, 0, 1}) {
      std::uint64_t power = 1;
      for (int n = 1; power <= limit / base; ++n) {
        power *= base;
        const T x = std::ldexp(T(base), scale);
        const T result = std::ldexp(T(power), scale * n);
        cases.insert(cases.end(), {{x, T(n), result},
                                   {-x, T(n), n % 2 == 0 ? result : -result},
                                   {x * x, T(n) / 2, result}});
      }
    }
  using Limits = std::numeric_limits<T>;
  for (int n = Limits::min_exponent - Limits::digits - 3; n < Limits::max_exponent + 3; ++n)
    cases.push_back({2, T(n), std::ldexp(T(1), n)});
  expect_exactly(test, cases, [](T x, T y) { return sycl::pow(x, y); });
}

DEVICE_TEST(MathsExactness, Powers) {
  check_powers<float>(*this);
  check_powers<double>(*this);
}

DEVICE_TEST(MathsExactness, CubeRoots) {
  std::vector<Case<float>> cases;
  for (int root = -255; root <= 255; ++root)
    for (int scale = -49; scale < 35; ++scale)
      cases.push_back({std::ldexp(static_cast<float>(root * root * root), 3 * scale), 0,
                       std::ldexp(static_cast<float>(root), scale)});
  expect_exactly(*this, cases, [](float x, float) { return sycl::cbrt(x); });
}

DEVICE_TEST(MathsExactness, Factorials) {
  if (const char *path = std::getenv("SCYTHE_CPU_PATH"); path && path == std::string("reference"))
    GTEST_SKIP() << "the C library's are not all exact";
  std::vector<Case<float>> cases{{1, 0, 1}};
  while (cases.back().x < 14)
    cases.push_back({cases.back().x + 1, 0, cases.back().expected * cases.back().x});
  expect_exactly(*this, cases, [](float x, float) { return sycl::tgamma(x); });
}

/// Near its peaks a sine is at most 1 in size, so that `acos` takes it.
template <typename T> void check_peaks(DeviceTest &test) {
  const T step = std::sqrt(std::numeric_limits<T>::epsilon()) / 500;
  std::vector<Case<T>> cases;
  for (int i = -2000; i < 2000; ++i)
    cases.push_back({T(i) * step, T(i) * step + T(M_PI_2), 1});
  expect_exactly(test, cases, [](T x, T y) {
    return sycl::fmax(sycl::fmax(sycl::cos(x), -sycl::sin(-y)), T(1));
  });
}

DEVICE_TEST(MathsExactness, SinesStayWithinOne) {
  check_peaks<float>(*this);
  check_peaks<double>(*this);
}

DEVICE_TEST(MathsExactness, NativeFunctionsKeepTheirLimits) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  std::vector<Case<float>> powers{
      {-infinity, 0, 0}, {-200, 0, 0}, {128, 0, infinity}, {infinity, 0, infinity}};
  std::vector<Case<float>> logarithms{{0, 0, -infinity}, {infinity, 0, infinity}};
  for (int n = -126; n < 128; ++n) {
    powers.push_back({static_cast<float>(n), 0, std::ldexp(1.0F, n)});
    logarithms.push_back({std::ldexp(1.0F, n), 0, static_cast<float>(n)});
  }
  expect_exactly(*this, powers, [](float x, float) { return sycl::native::exp2(x); });
  expect_exactly(*this, logarithms, [](float x, float) { return sycl::native::log2(x); });
  expect_exactly<float>(*this, {{NAN, NAN, 1}, {NAN, -1, 1}}, [](float x, float y) {
    return static_cast<float>(sycl::isnan(sycl::native::exp2(x)) &&
                              sycl::isnan(sycl::native::sin(x)) &&
                              sycl::isnan(sycl::native::log2(y)));
  });
}

DEVICE_TEST(MathsExactness, NativeFunctionsLoseOnlyTheLastBits) {
  if (device.get_backend() != sycl::backend::ext_oneapi_native_cpu)
    return;
  constexpr int count = 100'000;
  const auto input = [](int i) { return (static_cast<float>(i) - count / 2.0F) * 0x1.3p-9F; };
  auto *out = shared<sycl::float4>(count);
  queue.parallel_for(count, [=](int i) {
    namespace fast = sycl::native;
    const float x = input(i);
    out[i] = {fast::sin(x), fast::cos(x), fast::exp2(x), fast::log2(sycl::fabs(x) + 0x1p-9F)};
  });
  queue.wait_and_throw();
  for (int i = 0; i < count; ++i) {
    const double x = input(i);
    const double logarithm = std::log2(std::fabs(x) + 0x1p-9);
    ASSERT_NEAR(out[i][0], std::sin(x), 4e-7) << x;
    ASSERT_NEAR(out[i][1], std::cos(x), 4e-7) << x;
    ASSERT_NEAR(out[i][2], std::exp2(x), 4e-7 * std::exp2(x)) << x;
    ASSERT_NEAR(out[i][3], logarithm, 4e-7 * std::fabs(logarithm)) << x;
  }
}

} // namespace
