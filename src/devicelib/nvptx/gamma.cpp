// Stands for libclc's `tgamma`, which misses SYCL's bound of 16 ulp.

#include <numbers>

// In C++ these have the symbols of OpenCL C's overloads.
double pow(double, double);
double exp(double);
double log(double);
double sinpi(double);

namespace {

/// From here on, Stirling's series below is good to the last place.
constexpr double least_for_series = 12;
constexpr double root_of_two_pi = 0x1.40d931ff62706p+1;
constexpr double series[] = {1.0 / 12,   -1.0 / 360,      1.0 / 1260, -1.0 / 1680,
                             1.0 / 1188, -691.0 / 360360, 1.0 / 156};

/// A product that may be too large for one number, though its reciprocal is not too small.
struct Factors {
  double first;
  double second;
};

Factors stirling(double z) {
  const double square = 1 / (z * z);
  double sum = 0;
  for (int term = sizeof series / sizeof *series; term-- > 0;)
    sum = __builtin_fma(sum, square, series[term]);
  const double root = pow(z, z / 2 - 0.25);
  return {root * exp(-z) * (root_of_two_pi * exp(sum / z)), root};
}

/// Steps a small `x` up to where the series holds, and takes back what that rounded away.
Factors gamma_of_positive(double x) {
  if (x >= least_for_series)
    return stirling(x);
  double product = x;
  double relative_error = 0;
  for (double step = 1;; ++step) {
    const double z = x + step;
    const double lost = x - (z - step);
    if (z >= least_for_series) {
      const Factors shifted = stirling(z);
      const double correction = lost * (log(z) - 0.5 / z) - relative_error;
      return {__builtin_fma(shifted.first, correction, shifted.first) / product, shifted.second};
    }
    const double next = product * z;
    relative_error += lost / z + __builtin_fma(product, z, -next) / next;
    product = next;
  }
}

} // namespace

extern "C" double __scythe_mended_tgamma(double x) {
  if (!(__builtin_fabs(x) >= 0x1p-60))
    return 1 / x;
  const bool is_whole = x == __builtin_floor(x);
  if (x < 0 && is_whole)
    return __builtin_nan("");
  // Programs expect the factorials that a `double` can hold to be exact.
  if (is_whole && x <= 23) {
    double factorial = 1;
    for (int factor = 2; factor < x; ++factor)
      factorial *= factor;
    return factorial;
  }
  // Beyond 200 either way, the result is as infinite or as zero as it is there.
  const Factors gamma = gamma_of_positive(__builtin_fmin(__builtin_fabs(x), 200));
  if (x > 0)
    return gamma.first * gamma.second;
  return -std::numbers::pi / (x * sinpi(x)) / gamma.first / gamma.second;
}

extern "C" float __scythe_mended_tgammaf(float x) { return __scythe_mended_tgamma(x); }
