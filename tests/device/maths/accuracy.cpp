// The maths functions against `long double` references, within the bounds of OpenCL, which SYCL
// takes over.
#include "support.hpp"

#include <random>

namespace {

using sycl::half;
using Exact = long double;

constexpr Exact pi = 3.14159265358979323846264338327950288L;

Exact exact_sinpi(Exact x) {
  const Exact turn = std::remainder(x, 2.0L);
  const Exact folded = std::fabs(turn) > 0.5L ? std::copysign(1.0L, turn) - turn : turn;
  return folded == 0 ? std::copysign(0.0L, x) : std::sin(pi * folded);
}
Exact exact_cospi(Exact x) { return std::sin(pi * (0.5L - std::fabs(std::remainder(x, 2.0L)))); }

Exact exact_powr(Exact x, Exact y) { return x < 0 ? NAN : std::exp2(y * std::log2(x)); }

Exact exact_rootn(Exact x, int n) {
  if (n == 0 || (x < 0 && n % 2 == 0))
    return NAN;
  const Exact root = std::pow(std::fabs(x), 1.0L / n);
  return n % 2 == 0 ? root : std::copysign(root, x);
}

// Each row has a call, its reference, and the error allowed in ulp. `x` and `y` are numbers, and
// `n` is an integer. An exact result must be rounded correctly, which is half an ulp.
// clang-format off
#define SAME(name, ulp, ...) ROW(name(__VA_ARGS__), std::name(__VA_ARGS__), ulp)
#define FUNCTIONS                                                                                  \
  SAME(acos, 4, x) SAME(acosh, 4, x) SAME(asin, 4, x) SAME(asinh, 4, x) SAME(atan, 5, x)           \
  SAME(atanh, 5, x) SAME(atan2, 6, x, y) SAME(cbrt, 2, x) SAME(ceil, 0, x) SAME(cos, 4, x)         \
  SAME(cosh, 4, x) SAME(erf, 16, x) SAME(erfc, 16, x) SAME(exp, 3, x) SAME(exp2, 3, x)             \
  SAME(expm1, 3, x) SAME(fabs, 0, x) SAME(fdim, 0.5, x, y) SAME(floor, 0, x)                       \
  SAME(fma, 0.501, x, y, x) SAME(fmod, 0, x, y) SAME(hypot, 4, x, y) SAME(ldexp, 0.5, x, n)        \
  SAME(log, 3, x) SAME(log2, 3, x) SAME(log10, 3, x) SAME(log1p, 2, x) SAME(logb, 0, x)            \
  SAME(pow, 16, x, y) SAME(remainder, 0, x, y) SAME(rint, 0, x) SAME(round, 0, x) SAME(sin, 4, x)  \
  SAME(sinh, 4, x) SAME(sqrt, 0.501, x) SAME(tan, 5, x) SAME(tanh, 5, x) SAME(tgamma, 16, x)       \
  SAME(trunc, 0, x) SAME(copysign, 0, x, y)                                                        \
  ROW(exp10(x), std::pow(10.0L, x), 3)                                                             \
  ROW(rsqrt(x), 1 / std::sqrt(x), 2)                                                               \
  ROW(acospi(x), std::acos(x) / pi, 5)                                                             \
  ROW(asinpi(x), std::asin(x) / pi, 5)                                                             \
  ROW(atanpi(x), std::atan(x) / pi, 5)                                                             \
  ROW(atan2pi(x, y), std::atan2(x, y) / pi, 6)                                                     \
  ROW(sinpi(x), exact_sinpi(x), 4)                                                                 \
  ROW(cospi(x), exact_cospi(x), 4)                                                                 \
  ROW(tanpi(x), exact_sinpi(x) / exact_cospi(x), 6)                                                \
  ROW(pown(x, n), std::pow(x, n), 16)                                                              \
  ROW(powr(x, y), exact_powr(x, y), 16)                                                            \
  ROW(rootn(x, n), exact_rootn(x, n), 16)                                                          \
  ROW(degrees(x), x * 180 / pi, 2)                                                                 \
  ROW(radians(x), x * pi / 180, 2)
// clang-format on

struct Function {
  const char *call;
  Exact (*reference)(Exact x, Exact y, int n);
  double ulp;
};

#define ROW(call, reference, ulp)                                                                  \
  {#call,                                                                                          \
   []([[maybe_unused]] Exact x, [[maybe_unused]] Exact y, [[maybe_unused]] int n) -> Exact {       \
     return reference;                                                                             \
   },                                                                                              \
   ulp},
const Function functions[] = {FUNCTIONS};
#undef ROW

template <typename T> struct Input {
  T x;
  T y;
  int n;
};

/// Every pair of special values, then random ones: first near one, then of any size.
template <typename T> std::vector<Input<T>> make_inputs() {
  using Limits = std::numeric_limits<T>;
  std::vector<T> specials{Limits::quiet_NaN()};
  for (const T value : {T(0), T(0.25), T(0.5), T(1), T(1.5), T(2), T(3), Limits::denorm_min(),
                        Limits::min(), Limits::max(), Limits::infinity()})
    specials.insert(specials.end(), {value, -value});

  std::vector<Input<T>> inputs;
  for (const T x : specials)
    for (const T y : specials)
      inputs.push_back({x, y, static_cast<int>(inputs.size() % 9) - 4});

  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): tests must repeat.
  const auto number = [&](int spread) {
    return T(std::ldexp(std::uniform_real_distribution(-1.0, 1.0)(random),
                        std::uniform_int_distribution(-spread, spread)(random)));
  };
  for (const int spread : {2, 6, Limits::max_exponent - 1})
    for (int i = 0; i < 500; ++i)
      inputs.push_back({number(spread), number(spread), static_cast<int>(random() % 41) - 20});
  return inputs;
}

/// Infinite if a NaN or the sign of a zero is wrong.
template <typename T> Exact error_in_ulp(Exact actual, Exact expected) {
  using Limits = std::numeric_limits<T>;
  if (std::isnan(actual) || std::isnan(expected))
    return std::isnan(actual) == std::isnan(expected) ? 0 : INFINITY;
  if (actual == expected)
    return std::signbit(actual) == std::signbit(expected) ? 0 : INFINITY;

  // Infinity stands for everything past the largest number.
  const Exact overflow = std::ldexp(1.0L, Limits::max_exponent);
  actual = std::clamp(actual, -overflow, overflow);
  expected = std::clamp(expected, -overflow, overflow);
  const int exponent = std::max(std::ilogb(expected), Limits::min_exponent - 1);
  return std::ldexp(std::fabs(actual - expected), Limits::digits - 1 - exponent);
}

template <typename T> void check_accuracy(scythe::test::DeviceTest &test) {
  const std::vector<Input<T>> inputs = make_inputs<T>();
  const std::size_t count = inputs.size();
  auto *in = test.shared<Input<T>>(count);
  std::copy(inputs.begin(), inputs.end(), in);
  T *out = test.shared<T>(count * std::size(functions));

  test.queue.parallel_for(count, [=](std::size_t i) {
    const auto [x, y, n] = in[i];
    std::size_t row = 0;
#define ROW(call, reference, ulp) out[row++ * count + i] = sycl::call;
    FUNCTIONS
#undef ROW
  });
  test.queue.wait_and_throw();

  for (const Function &function : functions) {
    for (std::size_t i = 0; i < count; ++i) {
      const Exact x = inputs[i].x, y = inputs[i].y, actual = out[i];
      const Exact expected = function.reference(x, y, inputs[i].n);
      if (const Exact error = error_in_ulp<T>(actual, expected); error > function.ulp) {
        ADD_FAILURE() << std::setprecision(17) << function.call << " with x = " << x
                      << ", y = " << y << ", n = " << inputs[i].n << " is " << actual << ", not "
                      << expected << ": " << error << " ulp";
        break;
      }
    }
    out += count;
  }
}

DEVICE_TEST(MathsAccuracy, Float) { check_accuracy<float>(*this); }
DEVICE_TEST(MathsAccuracy, Double) { check_accuracy<double>(*this); }
DEVICE_TEST(MathsAccuracy, Half) { check_accuracy<half>(*this); }

DEVICE_TEST(MathsAccuracy, NativeFunctionsAreClose) {
  constexpr std::size_t count = 64;
  using Results = sycl::marray<float, 14>;
  auto *out = shared<Results>(count);
  const auto input = [](std::size_t i) { return static_cast<float>(i + 1) / 50; };
  queue.parallel_for(count, [=](std::size_t i) {
    const float x = input(i);
    namespace fast = sycl::native;
    out[i] = {fast::cos(x),     fast::divide(3, x), fast::exp(x),   fast::exp2(x), fast::exp10(x),
              fast::log(x),     fast::log2(x),      fast::log10(x), fast::sin(x),  fast::sqrt(x),
              fast::powr(x, 3), fast::recip(x),     fast::rsqrt(x), fast::tan(x)};
  });
  queue.wait_and_throw();

  for (std::size_t i = 0; i < count; ++i) {
    const double x = input(i);
    const double expected[] = {std::cos(x),      3 / x,        std::exp(x),      std::exp2(x),
                               std::pow(10, x),  std::log(x),  std::log2(x),     std::log10(x),
                               std::sin(x),      std::sqrt(x), std::pow(x, 3.0), 1 / x,
                               1 / std::sqrt(x), std::tan(x)};
    for (std::size_t k = 0; k < Results::size(); ++k)
      EXPECT_NEAR(out[i][k], expected[k], 1e-3 * (1 + std::fabs(expected[k]))) << k << ", " << x;
  }
}

} // namespace
