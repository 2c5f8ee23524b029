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

Exact exact_extreme(Exact x, Exact y, bool is_larger) {
  if (std::isnan(x) || std::isnan(y) || std::fabs(x) == std::fabs(y))
    return is_larger ? std::fmax(x, y) : std::fmin(x, y);
  return (std::fabs(x) > std::fabs(y)) == is_larger ? x : y;
}

Exact exact_fract(Exact x) {
  return x == 0 || std::isinf(x) ? std::copysign(0.0L, x) : x - std::floor(x);
}

int exact_exponent(Exact x) { return std::isfinite(x) && x != 0 ? std::ilogb(x) + 1 : 0; }

int exact_gamma_sign(Exact x) {
  return x <= 0 && x == std::floor(x) ? 0 : std::signbit(std::tgamma(x)) && !std::isnan(x) ? -1 : 1;
}

/// The low seven bits of the quotient that `remainder` takes.
int exact_quotient(Exact x, Exact y) {
  const Exact rest = std::remainder(x, y);
  return std::isnan(rest) ? 0 : std::lrint((std::fmod(x, 128 * y) - rest) / y) % 128;
}

Exact exact_direction(Exact x, Exact y) {
  if (std::isnan(x) || std::isnan(y))
    return NAN;
  if (std::isinf(x) || std::isinf(y))
    return std::copysign(std::isinf(x) / std::hypot(1.0L * std::isinf(x), std::isinf(y)), x);
  return x == 0 ? x : x / std::hypot(x, y);
}

// Each row has a call, its reference, and the error allowed in ulp. `x` and `y` are numbers, and
// `n` is an integer. An exact result must be rounded correctly, which is half an ulp. A second
// result goes to `real` or `whole`. Adding zero hides a sign of zero that is left open.
// clang-format off
#define OWN(call, reference, ulp) ROW(sycl::call, reference, ulp)
#define SAME(name, ulp, ...) OWN(name(__VA_ARGS__), std::name(__VA_ARGS__), ulp)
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
  OWN(exp10(x), std::pow(10.0L, x), 3)                                                             \
  OWN(rsqrt(x), 1 / std::sqrt(x), 2)                                                               \
  OWN(acospi(x), std::acos(x) / pi, 5)                                                             \
  OWN(asinpi(x), std::asin(x) / pi, 5)                                                             \
  OWN(atanpi(x), std::atan(x) / pi, 5)                                                             \
  OWN(atan2pi(x, y), std::atan2(x, y) / pi, 6)                                                     \
  OWN(sinpi(x), exact_sinpi(x), 4)                                                                 \
  OWN(cospi(x), exact_cospi(x), 4)                                                                 \
  OWN(tanpi(x), exact_sinpi(x) / exact_cospi(x), 6)                                                \
  OWN(pown(x, n), std::pow(x, n), 16)                                                              \
  OWN(powr(x, y), exact_powr(x, y), 16)                                                            \
  OWN(rootn(x, n), exact_rootn(x, n), 16)                                                          \
  OWN(degrees(x), x * 180 / pi, 2)                                                                 \
  OWN(radians(x), x * pi / 180, 2)                                                                 \
  OWN(fmax(x, y) + zero, std::fmax(x, y) + 0, 0)                                                   \
  OWN(fmin(x, y) + zero, std::fmin(x, y) + 0, 0)                                                   \
  OWN(maxmag(x, y) + zero, exact_extreme(x, y, true) + 0, 0)                                       \
  OWN(minmag(x, y) + zero, exact_extreme(x, y, false) + 0, 0)                                      \
  OWN(ilogb(x) % 1999, std::ilogb(x) % 1999, 0)                                                    \
  OWN(lgamma(x), std::lgamma(x), INFINITY)                                                         \
  OWN(lgamma_r(x, &whole), std::lgamma(x), INFINITY) ROW(whole, exact_gamma_sign(x), 0)            \
  OWN(fract(x, &real), exact_fract(x), 1) ROW(real, std::floor(x), 0)                              \
  OWN(modf(x, &real), std::modf(x, &y), 0) ROW(real, std::trunc(x), 0)                             \
  OWN(frexp(x, &whole), std::frexp(x, &n), 0) ROW(whole, exact_exponent(x), 0)                     \
  OWN(sincos(x, &real), std::sin(x), 4) ROW(real, std::cos(x), 4)                                  \
  OWN(remquo(x, y, &whole), std::remainder(x, y), 0) ROW(whole, exact_quotient(x, y), 0)           \
  OWN(length(sycl::vec<T, 2>(x, y)), std::sqrt(x * x + y * y), 1.25)                               \
  OWN(normalize(sycl::vec<T, 2>(x, y))[0], exact_direction(x, y), 4)                               \
  ROW(x / y, x / y, 0.501)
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

constexpr std::size_t group_size = 32;

template <typename T> struct Input {
  T x;
  T y;
  int n;
};

/// For each spread of sizes. Set `SCYTHE_TEST_SAMPLES` for a longer search.
int random_count() {
  const char *wanted = std::getenv("SCYTHE_TEST_SAMPLES");
  return wanted != nullptr ? std::stoi(wanted) : 500;
}

/// Every pair of special values, then random ones: first near one, then of any size.
template <typename T> std::vector<Input<T>> make_inputs() {
  using Limits = std::numeric_limits<T>;
  std::vector<T> specials{Limits::quiet_NaN()};
  for (const T value :
       {T(0), T(0.25), T(0.5), T(1), T(1.5), T(2), T(2.5), T(3), T(171.5),
        T(1 - Limits::epsilon() / 2), T(1 + Limits::epsilon()), T(1 / Limits::epsilon() + 1),
        Limits::denorm_min(), Limits::min(), Limits::max(), Limits::infinity()})
    specials.insert(specials.end(), {value, -value});

  constexpr int integers[] = {0, 1, -1, 2, -2, 3, -3, 150, -1075, INT_MAX, INT_MIN, 1 << 30, -4};
  std::vector<Input<T>> inputs;
  for (const T x : specials)
    for (const T y : specials)
      inputs.push_back({x, y, integers[inputs.size() % std::size(integers)]});

  // Results that are denormal, and a remainder whose sign glibc loses.
  for (const T x : {T(9.6), T(27), T(-40), T(-95), T(-140), T(-315), T(-720), T(-1050)})
    inputs.push_back({x, x, 1});
  inputs.push_back({T(-2.5330142054569185e-269), T(-3.9525251667299724e-323), 1});

  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): tests must repeat.
  const auto number = [&](int spread) {
    return T(std::ldexp(std::uniform_real_distribution(-1.0, 1.0)(random),
                        std::uniform_int_distribution(-spread, spread)(random)));
  };
  for (const int spread : {2, 8, 30, Limits::digits - Limits::min_exponent})
    for (int i = 0; i < random_count(); ++i)
      inputs.push_back({number(spread), number(spread), static_cast<int>(random() % 41) - 20});

  // Powers from zero to infinity. These bases have the logarithms that are hardest to get right.
  for (int i = 0; i < random_count(); ++i) {
    const double base = std::ldexp(std::uniform_real_distribution(1.38, 1.45)(random), i % 3 - 1);
    const double size = std::uniform_real_distribution(-1.2, 1.1)(random) * Limits::max_exponent;
    inputs.push_back({T(base), T(size / std::log2(base)), i});
    inputs.push_back({T(-base), T(std::rint(size / std::log2(base))), -i});
  }
  inputs.resize((inputs.size() + group_size - 1) / group_size * group_size);
  return inputs;
}

/// Infinite if a NaN, an infinity or a zero is wrong.
template <typename T> Exact error_in_ulp(Exact actual, Exact expected) {
  using Limits = std::numeric_limits<T>;
  if (std::isnan(actual) || std::isnan(expected))
    return std::isnan(actual) == std::isnan(expected) ? 0 : INFINITY;
  if (actual == expected)
    return std::signbit(actual) == std::signbit(expected) ? 0 : INFINITY;
  if (std::isinf(expected) || (expected == 0 && std::signbit(actual) != std::signbit(expected)))
    return INFINITY;

  // Infinity stands for everything past the largest number.
  const Exact overflow = std::ldexp(1.0L, Limits::max_exponent);
  actual = std::clamp(actual, -overflow, overflow);
  expected = std::clamp(expected, -overflow, overflow);
  const int exponent = std::max(std::ilogb(expected), Limits::min_exponent - 1);
  return std::ldexp(std::fabs(actual - expected), Limits::digits - 1 - exponent);
}

/// The tables of edge cases prescribe exact results, such as 0.75 for `atan2pi` of two infinities.
/// No bound for `half` is below 1 ulp, except for what is correctly rounded.
template <typename T>
double allowed_error(const Function &function, Exact x, Exact y, Exact expected) {
  const auto is_edge = [](Exact value) { return value == 0 || std::isinf(value); };
  const bool takes_y = std::strstr(function.call, ", y") != nullptr;
  if ((is_edge(x) || (takes_y && is_edge(y))) && std::fabs(expected) <= 2 &&
      std::fabs(std::remainder(expected, 0.25L)) <= std::fabs(expected) * 0x1p-62L)
    return 0.01;
  return sizeof(T) == 2 && std::isfinite(function.ulp) ? std::min(function.ulp, 1.0) : function.ulp;
}

template <typename T> void check_accuracy(scythe::test::DeviceTest &test) {
  const std::vector<Input<T>> inputs = make_inputs<T>();
  const std::size_t count = inputs.size();
  auto *in = test.shared<Input<T>>(count);
  std::copy(inputs.begin(), inputs.end(), in);
  T *out = test.shared<T>(count * std::size(functions));

  // Asking for a lane makes the CPU use its vector code, which so long a kernel would not.
  test.queue.parallel_for(sycl::nd_range<1>(count, group_size), [=](sycl::nd_item<1> it) {
    const std::size_t i = it.get_group(0) * group_size + it.get_sub_group().get_local_linear_id();
    const auto [x, y, n] = in[i];
    const T zero = 0;
    T real = 0;
    int whole = 0;
    std::size_t row = 0;
#define ROW(call, reference, ulp) out[row++ * count + i] = call;
    FUNCTIONS
#undef ROW
  });
  test.queue.wait_and_throw();

  for (const Function &function : functions) {
    for (std::size_t i = 0; i < count; ++i) {
      const Exact x = inputs[i].x, y = inputs[i].y, actual = out[i];
      const Exact expected = function.reference(x, y, inputs[i].n);
      const Exact error = error_in_ulp<T>(actual, expected);
      if (std::isinf(error) || error > allowed_error<T>(function, x, y, expected)) {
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

DEVICE_TEST(MathsAccuracy, HalfRoundsOnce) {
  // The product is a tie between two halves, which the smallest addend must break.
  const half tiny = std::numeric_limits<half>::denorm_min();
  auto *values = shared<half>(64, 1 + 0x1p-10);
  auto *doubles = shared<double>(64, 1 + 0x1p-11 + 0x1p-52);
  queue.parallel_for(64, [=](std::size_t i) {
    values[i] = i < 32 ? sycl::fma(values[i], half(1536), -tiny) : half(doubles[i]);
  });
  queue.wait_and_throw();
  EXPECT_EQ(values[0], 1537);
  EXPECT_EQ(values[63], 1 + 0x1p-10);
}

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
