// `__scythe_mended_NAME` stands for libclc's NAME, which is wrong at some special values.

#include <algorithm>
#include <bit>
#include <climits>
#include <cstdint>

namespace {

constexpr float infinity = __builtin_inff();

/// Exact for every exponent of a normal number.
double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

} // namespace

// In C++ these have the symbols of OpenCL C's overloads.
double fmod(double, double);
double remainder(double, double);
double pow(double, double);
int ilogb(double);
float lgamma(float);

// These lose the sign of zero.
#define SCYTHE_MEND_ODD(name)                                                                      \
  double name(double);                                                                             \
  extern "C" double __scythe_mended_##name(double x) { return x == 0 ? x : name(x); }
SCYTHE_MEND_ODD(asin)
SCYTHE_MEND_ODD(atan)
SCYTHE_MEND_ODD(erf)
SCYTHE_MEND_ODD(expm1)
SCYTHE_MEND_ODD(sin)
SCYTHE_MEND_ODD(tan)
#undef SCYTHE_MEND_ODD

// These flush a `float` result that is denormal.
#define SCYTHE_MEND_TINY(name, is_tiny)                                                            \
  float name(float);                                                                               \
  double name(double);                                                                             \
  extern "C" float __scythe_mended_##name##f(float x) {                                            \
    return (is_tiny) ? static_cast<float>(name(double{x})) : name(x);                              \
  }
SCYTHE_MEND_TINY(erfc, x > 9)
SCYTHE_MEND_TINY(exp, x < -87)
SCYTHE_MEND_TINY(exp2, x < -125)
#undef SCYTHE_MEND_TINY

extern "C" {

float __scythe_mended_lgammaf(float x) { return x == -infinity ? infinity : lgamma(x); }

// It has OpenCL's code for a NaN, and programs see the host's `FP_ILOGBNAN`.
int __scythe_mended_ilogb(double x) { return __builtin_isnan(x) ? INT_MIN : ilogb(x); }
int __scythe_mended_ilogbf(float x) { return __scythe_mended_ilogb(x); }

/// From 2^64 on, every exponent gives what an infinite one does; libclc overflows on the way.
double __scythe_mended_pow(double x, double y) {
  return pow(x, __builtin_fabs(y) >= 0x1p64 ? y * infinity : y);
}

// Its `float` versions flush denormals. The `double` results are exact.
float __scythe_mended_fmodf(float x, float y) { return fmod(double{x}, double{y}); }
float __scythe_mended_remainderf(float x, float y) { return remainder(double{x}, double{y}); }
float __scythe_mended_ldexpf(float x, int n) { return x * power_of_two(std::clamp(n, -300, 300)); }

/// Steps down stop 53 places short of the least normal exponent, so that only the last one rounds.
double __scythe_mended_ldexp(double x, int n) {
  for (int step = 0; step < 2; ++step) {
    const int part = n > 1023 ? 1023 : n < -1022 ? -969 : 0;
    x *= power_of_two(part);
    n -= part;
  }
  return x * power_of_two(std::clamp(n, -1022, 1023));
}
}
